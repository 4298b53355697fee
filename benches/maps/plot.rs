//! The ratios to Detour as an SVG: a line for each kind of work, a dot for each map, on a logarithmic axis.

use std::fmt::Write;

use crate::support::report::{Amount, Case, Report, figures, geometric_mean};
use crate::{Result, edits, routes};

const WIDTH: f64 = 960.0;
const AXIS: [f64; 2] = [320.0, 860.0];
const TOP: f64 = 64.0;
const LINE_HEIGHT: f64 = 52.0;
const COLOURS: [&str; 6] = ["#2563eb", "#e8590c", "#0d9488", "#c026d3", "#65a30d", "#64748b"];

fn speed_up(case: &Case) -> Option<f64> {
    let Amount::Seconds(navi) = case.navi else { return None };
    Some(case.baseline? / navi)
}

pub fn draw(report: &Report) -> Result<String> {
    let mut lines: Vec<(&str, &[Case], Vec<f64>)> = Vec::new();
    for plotted in [routes::ROUTE, routes::SHARED, routes::FOLLOW, edits::SHIFT, routes::LOAD] {
        for (row, cases) in
            report.rows.iter().filter(|(row, _)| (row.work, row.baseline) == (plotted.work, plotted.baseline))
        {
            lines
                .extend(cases.iter().map(speed_up).collect::<Option<_>>().map(|ratios| (row.work, &cases[..], ratios)));
        }
    }
    let maps = lines.first().ok_or("nothing was compared with Detour, so there is nothing to plot")?.1;
    let powers = lines.iter().flat_map(|line| &line.2).map(|ratio| ratio.log10());
    let (low, high) = powers.fold((0.0, 1.0), |(low, high), power| (power.floor().min(low), power.ceil().max(high)));
    let x_of = |ratio: f64| (AXIS[0] + (ratio.log10() - low) / (high - low) * (AXIS[1] - AXIS[0])).round();
    let bottom = TOP + LINE_HEIGHT * lines.len() as f64;
    let height = bottom + 48.0 + 22.0 * maps.len().div_ceil(6) as f64;

    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">
<rect width="100%" height="100%" fill="#fff"/>
<g font-family="sans-serif" font-size="13" fill="#1f2937">
<text x="20" y="32" font-size="17" font-weight="bold">How many times as fast as Detour, on one thread</text>
<text x="940" y="{}" text-anchor="end" fill="#64748b">geometric mean</text>
"##,
        TOP - 6.0
    );
    for tick in (low as i32..=high as i32).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step / 10f64.powi(-power))) {
        let (x, colour) = (x_of(tick), if tick == 1.0 { "#1f2937" } else { "#e2e8f0" });
        if x <= AXIS[1] {
            writeln!(svg, r#"<path d="M{x},{TOP} V{bottom}" stroke="{colour}"/>"#)?;
            writeln!(svg, r#"<text x="{x}" y="{}" text-anchor="middle">{}x</text>"#, bottom + 18.0, tick as f32)?;
        }
    }
    for (index, (work, _, ratios)) in lines.iter().enumerate() {
        let (y, mean) = (TOP + LINE_HEIGHT * (index as f64 + 0.5), geometric_mean(ratios));
        writeln!(svg, r#"<text x="20" y="{}">{}</text>"#, y + 4.0, work.replace('`', ""))?;
        writeln!(
            svg,
            r##"<path d="M{},{y} H{}" stroke="#dbeafe" stroke-width="36" opacity=".7"/>"##,
            x_of(1.0),
            x_of(mean)
        )?;
        for (map, (&ratio, colour)) in ratios.iter().zip(COLOURS.iter().cycle()).enumerate() {
            let spread = 28.0 * ((map as f64 + 0.5) / ratios.len() as f64 - 0.5);
            writeln!(svg, r#"<circle cx="{}" cy="{:.1}" r="4.5" fill="{colour}"/>"#, x_of(ratio), y + spread)?;
        }
        writeln!(
            svg,
            r#"<text x="940" y="{}" text-anchor="end" font-weight="bold">{}x</text>"#,
            y + 4.0,
            figures(mean)
        )?;
    }
    for (index, (map, colour)) in maps.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let (x, y) = (26 + 155 * (index % 6), bottom + 48.0 + 22.0 * (index / 6) as f64);
        let name = map.name.replace('&', "&amp;").replace('<', "&lt;");
        writeln!(
            svg,
            r#"<circle cx="{x}" cy="{y}" r="4.5" fill="{colour}"/><text x="{}" y="{}">{name}</text>"#,
            x + 10,
            y + 4.0
        )?;
    }
    Ok(svg + "</g>\n</svg>\n")
}
