//! How much Hee accepts. `docs/usage.md` lists these for users.

const MEGABYTE: u64 = 1_000_000;
const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

pub const TEXT_CHARS: usize = 10_000;
pub const ROW_BYTES: u64 = 4 * MEGABYTE;
pub const COLUMNS: usize = 1_000;
/// The page holds a whole file in memory; the CLI streams.
pub const FILE_BYTES: u64 = if IN_BROWSER { 100 * MEGABYTE } else { 20_000 * MEGABYTE };
pub const UNPACKED_WORKBOOK_BYTES: u64 = 250 * MEGABYTE;
pub const WORKBOOK_CELLS: usize = 10_000_000;
/// A workbook is put together in memory.
pub const WRITTEN_CELLS: usize = if IN_BROWSER { 2_000_000 } else { WORKBOOK_CELLS };
/// A JSON array is read whole, unlike JSON Lines.
pub const JSON_DOCUMENT_BYTES: u64 = 250 * MEGABYTE;
/// A pack or model, both as stored and unpacked.
pub const PACK_BYTES: u64 = 64 * MEGABYTE;
pub const LEARNING_ROWS: usize = if IN_BROWSER { 100_000 } else { 500_000 };
/// Five folds inside five folds need this many different texts.
pub const FEWEST_LEARNING_TEXTS: usize = 10;
pub const FEWEST_CLASS_TEXTS: usize = 5;
pub const CLASSES: usize = 10_000;
pub const LEARNED_CLASSES: usize = 500;
pub const VARIANTS: usize = if IN_BROWSER { 500_000 } else { 5_000_000 };
pub const VARIANTS_OF_ONE_TEXT: usize = 100_000;
pub const VARIANTS_PER_LEARNED_ROW: usize = 10;
pub const TRIALS: usize = 5_000;
pub const VECTOR_DIMENSIONS: usize = 2_048;
