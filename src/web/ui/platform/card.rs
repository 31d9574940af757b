//! Draws a result as a PNG to pass on.

use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::files;

const WIDTH: f64 = 1_200.0;
const HEIGHT: f64 = 630.0;
const MARGIN: f64 = 80.0;
const TEXT_HEIGHT: f64 = 250.0;

pub struct Card<'a> {
    pub text: &'a str,
    pub score: &'a str,
    pub caption: &'a str,
}

pub fn save(card: &Card) -> Result<(), JsValue> {
    let canvas: HtmlCanvasElement = gloo::utils::document().create_element("canvas")?.unchecked_into();
    canvas.set_width(WIDTH as u32);
    canvas.set_height(HEIGHT as u32);
    let pen: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    let style = |colour: &str, size: f64| {
        pen.set_fill_style_str(colour);
        pen.set_font(&format!("800 {}px system-ui, 'Hiragino Sans', 'Noto Sans CJK JP', sans-serif", size as u32));
    };
    style("#ffc83d", 0.0);
    pen.fill_rect(0.0, 0.0, WIDTH, HEIGHT);
    style("#191a3c", 0.0);
    pen.fill_rect(14.0, 14.0, WIDTH - 28.0, HEIGHT - 28.0);
    pen.set_text_align("center");
    pen.set_text_baseline("middle");

    // The largest size at which the text fits; at the smallest, it is cut.
    let (mut lines, mut line_height) = (Vec::new(), 0.0);
    for size in [64.0, 54.0, 44.0, 36.0, 28.0] {
        style("#ffffff", size);
        (lines, line_height) =
            (wrap(card.text, |line| pen.measure_text(line).map_or(0.0, |size| size.width())), size * 1.35);
        if lines.len() as f64 * line_height <= TEXT_HEIGHT {
            break;
        }
    }
    let fitting = (TEXT_HEIGHT / line_height) as usize;
    if lines.len() > fitting {
        lines.truncate(fitting);
        lines[fitting - 1].push('…');
    }
    let top = 60.0 + (TEXT_HEIGHT - (lines.len() as f64 - 1.0) * line_height) / 2.0;
    for (at, line) in lines.iter().enumerate() {
        pen.fill_text(line.trim(), WIDTH / 2.0, top + at as f64 * line_height)?;
    }
    style("#ffc83d", 150.0);
    pen.fill_text(card.score, WIDTH / 2.0, 425.0)?;
    style("#c5c7ee", 26.0);
    pen.fill_text_with_max_width(card.caption, WIDTH / 2.0, 560.0, WIDTH - 2.0 * MARGIN)?;
    let save = Closure::once_into_js(|blob: web_sys::Blob| files::save("hee.png", &blob));
    canvas.to_blob(save.unchecked_ref())
}

/// Breaks at a space where the line has one, and anywhere in Japanese.
fn wrap(text: &str, width: impl Fn(&str) -> f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for c in text.chars().take(600).map(|c| if c.is_whitespace() { ' ' } else { c }) {
        if width(&format!("{line}{c}")) > WIDTH - 2.0 * MARGIN && !"、。」』）ー ,.".contains(c) {
            let at = line.rfind(' ').filter(|&at| c.is_ascii() && at > 0).unwrap_or(line.len());
            let rest = line.split_off(at);
            lines.push(std::mem::replace(&mut line, rest));
        }
        line.push(c);
    }
    lines.push(line);
    lines
}
