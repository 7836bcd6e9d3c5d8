//! Arithmetic in attributes: `w/2-10`, and `M0 0H{w/2}` in path data.

use super::Fault;

/// Evaluates `+ - * / %` and brackets over numbers and the names that `lookup` knows.
pub(super) fn evaluate(text: &str, lookup: &dyn Fn(&str) -> Option<f64>) -> Result<f64, Fault> {
    let mut reader = Reader { rest: text, lookup };
    match reader.sum() {
        Some(value) if reader.rest.is_empty() && value.is_finite() => Ok(value),
        _ => Err(format!("`{text}` is not a number or a sum of known names")),
    }
}

/// Replaces each `{sum}` with its value.
pub(super) fn interpolate(text: &str, lookup: &dyn Fn(&str) -> Option<f64>) -> Result<String, Fault> {
    let mut pieces = text.split('{');
    let mut out = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (sum, after) = piece.split_once('}').ok_or("a `{` is not closed")?;
        out.push_str(&format!(" {:.2} {after}", evaluate(sum, lookup)?));
    }
    Ok(out)
}

struct Reader<'a> {
    rest: &'a str,
    lookup: &'a dyn Fn(&str) -> Option<f64>,
}

impl Reader<'_> {
    fn take(&mut self, signs: &str) -> Option<char> {
        let sign = self.rest.chars().next().filter(|c| signs.contains(*c))?;
        self.rest = &self.rest[1..];
        Some(sign)
    }

    fn sum(&mut self) -> Option<f64> {
        let mut total = self.product()?;
        while let Some(sign) = self.take("+-") {
            total += self.product()? * if sign == '+' { 1.0 } else { -1.0 };
        }
        Some(total)
    }

    fn product(&mut self) -> Option<f64> {
        let mut total = self.term()?;
        while let Some(sign) = self.take("*/%") {
            let term = self.term()?;
            total = match sign {
                '*' => total * term,
                '/' => total / term,
                _ => total % term,
            };
        }
        Some(total)
    }

    fn term(&mut self) -> Option<f64> {
        match self.take("-(") {
            Some('-') => Some(-self.term()?),
            Some(_) => self.sum().filter(|_| self.take(")").is_some()),
            None => {
                let (word, rest) = self
                    .rest
                    .split_at(self.rest.find(|c: char| !c.is_alphanumeric() && c != '.').unwrap_or(self.rest.len()));
                self.rest = rest;
                word.parse().ok().or_else(|| (self.lookup)(word))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn width(name: &str) -> Option<f64> {
        (name == "w").then_some(100.0)
    }

    #[test]
    fn sums_keep_the_usual_precedence() {
        for (sum, value) in [("-w/2+5", -45.0), ("2*(w-90)", 20.0), ("7%4*.5", 1.5), ("1--1", 2.0)] {
            assert_eq!(evaluate(sum, &width), Ok(value), "{sum}");
        }
        assert_eq!(interpolate("M0 0H{w/8}z", &width).unwrap(), "M0 0H 12.50 z");
    }

    #[test]
    fn a_broken_sum_is_quoted() {
        for sum in ["h", "(1", "1/0", "2w", ""] {
            assert!(evaluate(sum, &width).unwrap_err().contains(&format!("`{sum}`")));
        }
    }
}
