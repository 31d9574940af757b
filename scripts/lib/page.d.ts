// What wasm-bindgen generates beside start.js.
declare module "*/page.js" {
  export default function init(options: { module_or_path: Response }): Promise<unknown>;
}
