//! Small SVG charts. Positions are attributes, never styles, which the Content-Security-Policy forbids.

use yew::prelude::*;

const WIDTH: f32 = 320.0;
const HEIGHT: f32 = 190.0;
const LEFT: f32 = 40.0;
const BOTTOM: f32 = 158.0;

fn percent(share: f32) -> String {
    format!("{:.1}%", 100.0 * share.clamp(0.0, 1.0))
}

fn band(class: &'static str, from: f32, to: f32) -> Html {
    let (from, to) = (from.clamp(0.0, 1.0), to.clamp(0.0, 1.0));
    html! { <rect {class} x={percent(from)} width={percent((to - from).max(0.012))} height="100%" rx="4" /> }
}

/// A track from 0 to 1 with a band on it, and perhaps a mark.
pub fn gauge(from: f32, to: f32, mark: Option<f32>) -> Html {
    let mark = mark.map(|at| band("mark", at - 0.008, at + 0.008));
    html! { <svg class="gauge" aria-hidden="true">{band("track", 0.0, 1.0)}{band("band", from, to)}{mark}</svg> }
}

/// Each bar's label, size, printed value and whether it stands out.
pub fn bars(id: &'static str, bars: Vec<(String, f32, String, bool)>) -> Html {
    let longest = bars.iter().fold(f32::MIN_POSITIVE, |longest, bar| longest.max(bar.1));
    let bar = |(label, size, value, chosen): (String, f32, String, bool)| {
        html! { <li class={chosen.then_some("chosen")}><span>{label}</span>{gauge(0.0, size / longest, None)}<b>{value}</b></li> }
    };
    html! { <ul {id} class="bars">{for bars.into_iter().map(bar)}</ul> }
}

pub struct Axis {
    pub title: String,
    pub range: (f32, f32),
    /// What is written at each end.
    pub ends: [String; 2],
}

impl Axis {
    pub fn of_counts(title: String, range: (f32, f32)) -> Self {
        Self { title, range, ends: [range.0, range.1].map(|end| (end as i64).to_string()) }
    }
}

pub struct Plot {
    x: Axis,
    y: Axis,
    marks: Vec<Html>,
}

impl Plot {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, marks: Vec::new() }
    }

    fn place(&self, (x, y): (f32, f32)) -> String {
        let share =
            |value: f32, (low, high): (f32, f32)| ((value - low) / (high - low).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        format!(
            "{:.1} {:.1}",
            LEFT + share(x, self.x.range) * (WIDTH - LEFT - 10.0),
            BOTTOM - share(y, self.y.range) * (BOTTOM - 10.0)
        )
    }

    /// Draws each run of points as a line. A run of one is a dot.
    pub fn draw(mut self, class: &'static str, runs: Vec<Vec<(f32, f32)>>) -> Self {
        let line = |run: &Vec<(f32, f32)>| {
            format!("M{}h0", run.iter().map(|&point| self.place(point)).collect::<Vec<_>>().join("L"))
        };
        let d: String = runs.iter().filter(|run| !run.is_empty()).map(line).collect();
        self.marks.push(html! { <path {class} {d} /> });
        self
    }

    pub fn finish(self, id: &'static str, description: String) -> Html {
        let ((left, right), (bottom, top)) = (self.x.range, self.y.range);
        let text = |x: f32, y: f32, turn: i32, anchor: &'static str, text: String| {
            html! { <text transform={format!("translate({x} {y}) rotate({turn})")} text-anchor={anchor}>{text}</text> }
        };
        // Written along the axis, where there is room for a number of any length.
        let labels = [
            text(LEFT, BOTTOM + 15.0, 0, "start", self.x.ends[0].clone()),
            text(WIDTH - 10.0, BOTTOM + 15.0, 0, "end", self.x.ends[1].clone()),
            text((WIDTH + LEFT) / 2.0, HEIGHT - 6.0, 0, "middle", self.x.title.clone()),
            text(LEFT - 5.0, BOTTOM, -90, "start", self.y.ends[0].clone()),
            text(LEFT - 5.0, 10.0, -90, "end", self.y.ends[1].clone()),
            text(14.0, BOTTOM / 2.0 + 8.0, -90, "middle", self.y.title.clone()),
        ];
        let marks = self.draw("axis", vec![vec![(left, top), (left, bottom), (right, bottom)]]).marks;
        html! { <svg {id} class="plot" viewBox="0 0 320 190" role="img" aria-label={description}>{marks}{for labels}</svg> }
    }
}
