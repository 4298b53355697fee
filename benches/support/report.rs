//! Results beside their baselines and targets, printed as Markdown tables.

#[derive(Clone, Copy)]
pub enum Amount {
    Seconds(f64),
    Bytes(f64),
}

#[derive(Clone, Copy)]
pub enum Target {
    None,
    /// The baseline over Navi, in each case.
    Faster(f64),
    /// The geometric mean of the baseline over Navi, with no case slower than its baseline.
    #[allow(dead_code, reason = "only the comparison on maps has such targets")]
    FasterOnAverage(f64),
    /// Navi over the baseline, in each case.
    AtMost(f64),
    UnderMegabytes(f64),
}

/// One kind of work, measured in one or more cases.
#[derive(Clone, Copy)]
pub struct Row {
    pub work: &'static str,
    /// What Navi is compared with, or "".
    pub baseline: &'static str,
    pub target: Target,
}

pub struct Case {
    pub name: String,
    pub navi: Amount,
    /// In the same unit. `None` when the row has no baseline or it was not run.
    pub baseline: Option<f64>,
}

#[derive(Default)]
pub struct Report {
    pub rows: Vec<(Row, Vec<Case>)>,
}

impl Row {
    pub const fn versus(work: &'static str, baseline: &'static str, target: Target) -> Self {
        Self { work, baseline, target }
    }

    /// With no baseline.
    pub const fn alone(work: &'static str, target: Target) -> Self {
        Self::versus(work, "", target)
    }

    fn ratio(&self, case: &Case) -> Option<f64> {
        let (Amount::Seconds(navi) | Amount::Bytes(navi)) = case.navi;
        case.baseline.map(|other| if matches!(self.target, Target::AtMost(_)) { navi / other } else { other / navi })
    }

    fn verdict(&self, case: &Case) -> &'static str {
        verdict(match (self.target, case.navi) {
            (Target::Faster(least), _) => self.ratio(case).map(|ratio| ratio >= least),
            (Target::FasterOnAverage(_), _) => {
                return self.ratio(case).map_or("", |ratio| if ratio >= 1.0 { "ahead" } else { "BEHIND" });
            }
            (Target::AtMost(most), _) => self.ratio(case).map(|ratio| ratio <= most),
            (Target::UnderMegabytes(most), Amount::Bytes(bytes)) => Some(bytes < most * 1e6),
            _ => None,
        })
    }

    fn print(&self, cases: &[Case]) {
        let target = match self.target {
            Target::None => String::new(),
            Target::Faster(least) => format!(" (target: {least}x as fast)"),
            Target::FasterOnAverage(least) => format!(" (target: {least}x as fast on average, and never slower)"),
            Target::AtMost(most) => format!(" (target: at most {most}x)"),
            Target::UnderMegabytes(most) => format!(" (target: under {most} MB)"),
        };
        println!("\n### {}{target}\n", self.work);

        let ratio_title = if matches!(self.target, Target::AtMost(_)) { "times as much" } else { "times as fast" };
        let mut lines = vec![["case", "Navi", self.baseline, ratio_title, "target"].map(String::from)];
        for case in cases {
            let baseline = case.baseline.map_or(String::new(), |value| case.navi.in_same_unit(value).text());
            let ratio = self.ratio(case).map_or(String::new(), figures);
            lines.push([case.name.clone(), case.navi.text(), baseline, ratio, self.verdict(case).into()]);
        }
        let ratios: Option<Vec<f64>> = cases.iter().map(|case| self.ratio(case)).collect();
        if let (Target::FasterOnAverage(least), Some(ratios)) = (self.target, ratios) {
            let mean = geometric_mean(&ratios);
            let met = verdict(Some(mean >= least && ratios.iter().all(|&ratio| ratio >= 1.0))).into();
            lines.push([
                format!("geometric mean of {}", ratios.len()),
                String::new(),
                String::new(),
                figures(mean),
                met,
            ]);
        }
        print_table(&lines);
    }
}

impl Report {
    /// Leaves out memory that could not be measured.
    pub fn add(&mut self, row: Row, case: &str, navi: Amount, baseline: Option<f64>) {
        if matches!(navi, Amount::Bytes(bytes) if bytes.is_nan()) {
            return;
        }
        let case = Case { name: case.into(), navi, baseline };
        match self.rows.iter_mut().find(|(known, _)| (known.work, known.baseline) == (row.work, row.baseline)) {
            Some((_, cases)) => cases.push(case),
            None => self.rows.push((row, vec![case])),
        }
    }

    pub fn print(&self) {
        self.rows.iter().for_each(|(row, cases)| row.print(cases));
    }
}

impl Amount {
    fn in_same_unit(self, value: f64) -> Self {
        match self {
            Self::Seconds(_) => Self::Seconds(value),
            Self::Bytes(_) => Self::Bytes(value),
        }
    }

    pub fn text(self) -> String {
        let (value, unit) = match self {
            Self::Bytes(bytes) => (bytes / 1e6, "MB"),
            Self::Seconds(seconds) if seconds < 1e-6 => (seconds * 1e9, "ns"),
            Self::Seconds(seconds) if seconds < 1e-3 => (seconds * 1e6, "µs"),
            Self::Seconds(seconds) if seconds < 1.0 => (seconds * 1e3, "ms"),
            Self::Seconds(seconds) => (seconds, "s"),
        };
        format!("{} {unit}", figures(value))
    }
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// To three figures, or whole from 100 up.
pub fn figures(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

fn verdict(met: Option<bool>) -> &'static str {
    met.map_or("", |met| if met { "met" } else { "MISSED" })
}

/// Leaves out the columns that have nothing under their title.
fn print_table(lines: &[[String; 5]]) {
    let columns = (0..5).filter(|&column| lines[1..].iter().any(|line| !line[column].is_empty()));
    let widths: Vec<(usize, usize)> = columns
        .map(|column| (column, lines.iter().map(|line| line[column].chars().count()).fold(3, usize::max)))
        .collect();
    let rule = ["---"; 5].map(String::from);
    for line in [&lines[0], &rule].into_iter().chain(&lines[1..]) {
        let cells: Vec<String> = widths.iter().map(|&(column, width)| format!("{:width$}", line[column])).collect();
        println!("| {} |", cells.join(" | "));
    }
}
