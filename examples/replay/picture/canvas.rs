//! An SVG page that takes positions in metres.

use glam::DVec2;

use super::legend::Legend;

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 36.0;
/// The most that the drawing takes, in pixels.
const ROOM: DVec2 = DVec2::new(WIDTH - 2.0 * MARGIN, 840.0);
/// The strip under the drawing that holds the scale bar.
const SCALE_STRIP: f64 = 20.0;

pub struct Canvas {
    centre: DVec2,
    pixels_per_metre: f64,
    /// Of the drawing and its margins.
    height: f64,
    elements: Vec<String>,
    pub legend: Legend,
}

/// Values over the time of a loop, each with the part of it that has passed. The first is at 0 and the last at 1.
pub struct Keyframes<T> {
    pub seconds: f64,
    pub keys: Vec<(f64, T)>,
}

impl<T> Keyframes<T> {
    /// An animation, or nothing if the text is always the same. `head` is its tag and what it changes.
    fn element(&self, head: &str, text: impl Fn(&T) -> String) -> String {
        let all: Vec<(f64, String)> = self.keys.iter().map(|(part, value)| (*part, text(value))).collect();
        let is_news = |&index: &usize| {
            [index.wrapping_sub(1), index + 1].iter().any(|&near| all.get(near).is_none_or(|key| key.1 != all[index].1))
        };
        let (times, values): (Vec<String>, Vec<&str>) =
            (0..all.len()).filter(is_news).map(|index| (format!("{:.4}", all[index].0), all[index].1.as_str())).unzip();
        if values.iter().all(|value| *value == values[0]) {
            return String::new();
        }
        let (times, values, seconds) = (times.join(";"), values.join(";"), self.seconds);
        format!(r#"<{head} dur="{seconds:.3}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"/>"#)
    }
}

/// The lowest and the highest corner. NaN is passed over, and no points at all give the origin.
pub fn bounds(points: impl Iterator<Item = DVec2>) -> (DVec2, DVec2) {
    let corners = points.filter(|point| point.is_finite()).map(|point| (point, point));
    corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

impl Canvas {
    pub fn around((low, high): (DVec2, DVec2)) -> Self {
        let size = (high - low).max(DVec2::ONE);
        let pixels_per_metre = (ROOM / size).min_element();
        let height = (size.y * pixels_per_metre + 2.0 * MARGIN).round();
        Self { centre: low.midpoint(high), pixels_per_metre, height, elements: Vec::new(), legend: Legend::default() }
    }

    pub fn pixels(&self, metres: f64) -> f64 {
        metres * self.pixels_per_metre
    }

    fn on_page(&self, point: DVec2) -> DVec2 {
        DVec2::new(WIDTH, self.height) / 2.0 + (point - self.centre) * DVec2::new(1.0, -1.0) * self.pixels_per_metre
    }

    fn path_data(&self, points: &[DVec2]) -> String {
        let pairs: Vec<String> =
            points.iter().map(|&p| self.on_page(p)).map(|p| format!("{:.1},{:.1}", p.x, p.y)).collect();
        format!("M{}", pairs.join(" "))
    }

    pub fn line(&mut self, points: &[DVec2], style: &str) {
        self.elements.push(format!(r#"<path d="{}" {style}/>"#, self.path_data(points)));
    }

    pub fn shapes<'a>(&mut self, rings: impl Iterator<Item = &'a [DVec2]>, style: &str) {
        let data: String = rings.filter(|ring| !ring.is_empty()).map(|ring| self.path_data(ring) + "Z").collect();
        self.elements.push(format!(r#"<path d="{data}" {style}/>"#));
    }

    /// A little past the middle of the line, where no waypoint hides it.
    pub fn arrowhead(&mut self, from: DVec2, to: DVec2, style: &str) {
        let Some(direction) = (to - from).try_normalize() else { return };
        let (tip, along) = (from.lerp(to, 0.6), direction * 5.0 / self.pixels_per_metre);
        self.line(&[tip - 1.6 * along + along.perp(), tip, tip - 1.6 * along - along.perp()], style);
    }

    /// `radius` is in pixels.
    pub fn dot(&mut self, at: DVec2, radius: f64, style: &str) {
        let DVec2 { x, y } = self.on_page(at);
        self.elements.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {style}/>"#));
    }

    pub fn label(&mut self, at: DVec2, text: &str) {
        let DVec2 { x, y } = self.on_page(at) - DVec2::new(0.0, 10.0);
        // XML has no way to write most control characters, or these two.
        let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}");
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let halo = r##"stroke="#fff" stroke-width="3" paint-order="stroke""##;
        self.elements.push(format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="middle" {halo}>{text}</text>"#));
    }

    pub fn open_group(&mut self, style: &str) {
        self.elements.push(format!("<g {style}>"));
    }

    /// What is drawn in it is turned anticlockwise about `pivot`, in degrees, and then shifted. A viewer that plays no
    /// animation shows it as it is drawn.
    pub fn open_moving_group(
        &mut self,
        pivot: DVec2,
        shifts: &Keyframes<DVec2>,
        turns: &Keyframes<f64>,
        shown: &Keyframes<bool>,
    ) {
        let (DVec2 { x, y }, head) =
            (self.on_page(pivot), r#"animateTransform attributeName="transform" additive="sum""#);
        let tenths = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
        let shift = |shift: &DVec2| format!("{},{}", tenths(self.pixels(shift.x)), tenths(self.pixels(-shift.y)));
        let visibility = |&is_shown: &bool| String::from(if is_shown { "visible" } else { "hidden" });
        self.elements.push(format!(
            r#"<g visibility="{}">{}{}{}"#,
            visibility(&shown.keys[shown.keys.len() - 1].1),
            shifts.element(&format!(r#"{head} type="translate""#), shift),
            turns.element(&format!(r#"{head} type="rotate""#), |turn| format!("{},{x:.1},{y:.1}", tenths(-turn))),
            shown.element(r#"animate attributeName="visibility" calcMode="discrete""#, visibility),
        ));
    }

    /// `radius` is in metres.
    pub fn disc(&mut self, at: DVec2, radius: f64, fills: &Keyframes<String>) {
        let (DVec2 { x, y }, radius) = (self.on_page(at), self.pixels(radius).max(1.5));
        let (fill, changes) = (
            &fills.keys[fills.keys.len() - 1].1,
            fills.element(r#"animate attributeName="fill" calcMode="discrete""#, String::clone),
        );
        self.elements
            .push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}">{changes}</circle>"#));
    }

    pub fn close_group(&mut self) {
        self.elements.push("</g>".into());
    }

    pub fn finish(self, caption: &str) -> String {
        let (legend, legend_height) = self.legend.lay_out(ROOM.x);
        let (drawing_height, legend_top) = (self.height, self.height + SCALE_STRIP);
        let height = legend_top + legend_height + MARGIN / 2.0;
        let bar_metres = 10f64.powi((ROOM.x / 4.0 / self.pixels_per_metre).log10().floor() as i32);
        let (bar, right) = (self.pixels(bar_metres), WIDTH - MARGIN);
        let (elements, bar_text, baseline) = (self.elements.join("\n"), MARGIN + bar + 8.0, drawing_height + 4.0);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">
<rect width="100%" height="100%" fill="#fff"/>
<g font-family="sans-serif" font-size="13" fill="#1f2937" stroke-linejoin="round" stroke-linecap="round">
{elements}
<path d="M{MARGIN},{drawing_height} m0,-4 v8 m0,-4 h{bar:.1} m0,-4 v8" stroke="#1f2937"/>
<text x="{bar_text:.1}" y="{baseline}">{bar_metres} m</text>
<text x="{right}" y="{baseline}" text-anchor="end">{caption}</text>
<g transform="translate({MARGIN} {legend_top})">
{legend}</g>
</g>
</svg>
"##
        )
    }
}
