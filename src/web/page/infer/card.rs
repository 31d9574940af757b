//! Draws a result as a picture to pass on: the text, the panel, the title and where the page is.

use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, CanvasRenderingContext2d, File, FilePropertyBag, HtmlCanvasElement, Path2d};

use super::panel::{self, PANELISTS};
use super::{Rated, bands, headline};
use crate::web::ui::platform::{settled, share};

const WIDTH: f64 = 1_200.0;
const HEIGHT: f64 = 800.0;
const MARGIN: f64 = 80.0;
const TEXT_HEIGHT: f64 = 230.0;
const NIGHT: &str = "#191a3c";
const GOLD: &str = "#ffc83d";

pub struct Picture {
    /// A `data:` address, which in-app browsers can save where they cannot save a blob.
    pub address: String,
    pub file: File,
}

struct Pen(CanvasRenderingContext2d);

impl Pen {
    fn style(&self, colour: &str, size: f64) {
        self.0.set_fill_style_str(colour);
        self.0.set_font(&format!("800 {}px system-ui, 'Hiragino Sans', 'Noto Sans CJK JP', sans-serif", size as u32));
    }

    fn centred(&self, text: &str, y: f64) -> Result<(), JsValue> {
        self.0.fill_text_with_max_width(text, WIDTH / 2.0, y, WIDTH - 2.0 * MARGIN + 40.0)
    }
}

pub async fn draw(rated: &Rated) -> Result<Picture, JsValue> {
    let canvas: HtmlCanvasElement = gloo::utils::document().create_element("canvas")?.unchecked_into();
    canvas.set_width(WIDTH as u32);
    canvas.set_height(HEIGHT as u32);
    let pen = Pen(canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into());
    pen.style(GOLD, 0.0);
    pen.0.fill_rect(0.0, 0.0, WIDTH, HEIGHT);
    pen.style(NIGHT, 0.0);
    pen.0.fill_rect(14.0, 14.0, WIDTH - 28.0, HEIGHT - 28.0);
    pen.0.set_text_align("center");
    pen.0.set_text_baseline("middle");
    draw_text(&pen, &rated.call.text)?;
    if rated.score.hee.is_some() {
        draw_panel(&pen, &panel::presses(rated))?;
    }
    pen.style(GOLD, 124.0);
    pen.centred(&headline(&rated.score), 540.0)?;
    pen.style("#ffffff", 52.0);
    pen.centred(&bands::of(&rated.score).title, 642.0)?;
    let caption = match rated.is_by_own_model() {
        true => say!("A personal model's guess, not fact-checked", "自作モデルの予測・真偽は未確認"),
        false => say!("Hee's guess, not fact-checked", "Hee の予測・真偽は未確認"),
    };
    pen.style("#c5c7ee", 28.0);
    pen.centred(
        &format!("{}  ·  {caption}", share::home().split("://").last().unwrap_or_default().trim_end_matches('/')),
        735.0,
    )?;

    let png: Blob = settled(Promise::new(&mut |resolve, _| drop(canvas.to_blob(&resolve)))).await?;
    let options = FilePropertyBag::new();
    options.set_type("image/png");
    Ok(Picture {
        address: canvas.to_data_url()?,
        file: File::new_with_blob_sequence_and_options(&Array::of1(&png), "hee.png", &options)?,
    })
}

fn draw_panel(pen: &Pen, presses: &[usize]) -> Result<(), JsValue> {
    const SCALE: f64 = 2.4;
    const SPACING: f64 = 140.0;
    pen.0.set_stroke_style_str(NIGHT);
    pen.0.set_line_width(2.6);
    pen.0.set_line_cap("round");
    for seat in 0..PANELISTS {
        let (count, x) = (panel::count(presses, seat), WIDTH / 2.0 + (seat as f64 - 2.0) * SPACING);
        pen.style(GOLD, 40.0);
        pen.0.fill_text(&count.to_string(), x, 430.0)?;
        pen.0.set_transform(SCALE, 0.0, 0.0, SCALE, x - 20.0 * SCALE, 302.0)?;
        pen.style(panel::COLOURS[seat], 0.0);
        pen.0.fill_with_path_2d(&Path2d::new_with_path_string("M20 1a19 19 0 1 0 .01 0")?);
        pen.0.stroke_with_path(&Path2d::new_with_path_string(panel::features(count))?);
        pen.0.reset_transform()?;
    }
    Ok(())
}

fn draw_text(pen: &Pen, text: &str) -> Result<(), JsValue> {
    // The largest size at which the text fits; at the smallest, it is cut.
    let (mut lines, mut line_height) = (Vec::new(), 0.0);
    for size in [64.0, 54.0, 44.0, 36.0, 28.0] {
        pen.style("#ffffff", size);
        (lines, line_height) =
            (wrap(text, |line| pen.0.measure_text(line).map_or(0.0, |size| size.width())), size * 1.35);
        if lines.len() as f64 * line_height <= TEXT_HEIGHT {
            break;
        }
    }
    let fitting = (TEXT_HEIGHT / line_height) as usize;
    if lines.len() > fitting {
        lines.truncate(fitting);
        lines[fitting - 1].push('…');
    }
    let top = 50.0 + (TEXT_HEIGHT - (lines.len() as f64 - 1.0) * line_height) / 2.0;
    for (at, line) in lines.iter().enumerate() {
        pen.centred(line.trim(), top + at as f64 * line_height)?;
    }
    Ok(())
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
