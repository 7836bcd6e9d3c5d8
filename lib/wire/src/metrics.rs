//! Prometheus's text format. Every name and label is one of ours, so none needs escaping.

use std::fmt::{Display, Write};

#[derive(Default)]
pub struct Metrics(pub String);

impl Metrics {
    pub fn one(&mut self, name: &str, help: &str, value: impl Display) {
        self.describe(name, help);
        let _ = writeln!(self.0, "reelwright_{name} {value}");
    }

    pub fn by(
        &mut self,
        label: &str,
        name: &str,
        help: &str,
        samples: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) {
        self.describe(name, help);
        for (which, value) in samples {
            let _ = writeln!(self.0, "reelwright_{name}{{{label}=\"{which}\"}} {value}");
        }
    }

    fn describe(&mut self, name: &str, help: &str) {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        let _ = writeln!(self.0, "# HELP reelwright_{name} {help}\n# TYPE reelwright_{name} {kind}");
    }
}
