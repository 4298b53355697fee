//! The key under the picture, which lists only what was drawn.

const ROW_HEIGHT: f64 = 22.0;
const SAMPLE_WIDTH: f64 = 28.0;
/// A generous guess: the viewer chooses the font.
const LETTER_WIDTH: f64 = 7.0;
const GAP: f64 = 20.0;

/// Each name with the SVG of its first sample.
#[derive(Default)]
pub struct Legend(Vec<(&'static str, String)>);

impl Legend {
    pub fn add_area(&mut self, name: &'static str, style: &str) {
        self.add(name, r#"rect y="-6" width="20" height="12""#, style);
    }

    pub fn add_line(&mut self, name: &'static str, style: &str) {
        self.add(name, r#"path d="M0,0 h20""#, style);
    }

    pub fn add_dot(&mut self, name: &'static str, style: &str) {
        self.add(name, r#"circle cx="14" r="4""#, style);
    }

    fn add(&mut self, name: &'static str, element: &str, style: &str) {
        if self.0.iter().all(|entry| entry.0 != name) {
            self.0.push((name, format!("<{element} {style}/>")));
        }
    }

    /// Returns the SVG and its height.
    pub fn lay_out(&self, width: f64) -> (String, f64) {
        let (mut svg, mut x, mut y) = (String::new(), 0.0, ROW_HEIGHT / 2.0);
        for (name, sample) in &self.0 {
            let needed = SAMPLE_WIDTH + LETTER_WIDTH * name.len() as f64;
            if x + needed > width {
                (x, y) = (0.0, y + ROW_HEIGHT);
            }
            svg += &format!(
                "<g transform=\"translate({x} {y})\">{sample}<text x=\"{SAMPLE_WIDTH}\" y=\"4\">{name}</text></g>\n"
            );
            x += needed + GAP;
        }
        (svg, y + ROW_HEIGHT / 2.0)
    }
}
