//! Dollars, and what models cost.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// In billionths, so that sums are exact. In JSON: `number`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Usd(pub i64);

impl Usd {
    const DOLLAR: f64 = 1e9;
    const MOST: f64 = 1e6;
    const WANTED: &str = "an amount of dollars from 0 to 1000000, such as 12.50";

    pub const fn dollars(whole: i64) -> Usd {
        Usd(whole * Usd::DOLLAR as i64)
    }

    /// Empty, or `none`, is no limit.
    pub fn limit(text: &str) -> Result<Option<Usd>, String> {
        let is_none = text.trim().is_empty() || text.trim().eq_ignore_ascii_case("none");
        (!is_none).then(|| text.parse()).transpose().map_err(|wanted| format!("{wanted}, or none"))
    }
}

impl TryFrom<f64> for Usd {
    type Error = &'static str;

    fn try_from(dollars: f64) -> Result<Usd, Self::Error> {
        (0.0..=Usd::MOST).contains(&dollars).then(|| Usd((dollars * Usd::DOLLAR).round() as i64)).ok_or(Usd::WANTED)
    }
}

impl From<Usd> for f64 {
    fn from(amount: Usd) -> f64 {
        amount.0 as f64 / Usd::DOLLAR
    }
}

impl FromStr for Usd {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Usd, Self::Err> {
        text.trim().trim_start_matches('$').trim().parse::<f64>().map_err(|_| Usd::WANTED)?.try_into()
    }
}

/// To the cent, or finer where that would hide it.
impl fmt::Display for Usd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dollars = f64::from(*self);
        write!(f, "${dollars:.*}", if dollars > 0.0 && dollars < 0.01 { 4 } else { 2 })
    }
}

/// A call's tokens, by how they are priced.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tokens {
    pub input: u32,
    pub output: u32,
    pub cache_read: u32,
    pub cached_for_minutes: u32,
    pub cached_for_an_hour: u32,
}

/// For a million tokens.
#[derive(Debug, Clone, PartialEq)]
pub struct Price {
    model: String,
    input: Usd,
    output: Usd,
    /// A tenth of the input's, if not given.
    cache_read: Option<Usd>,
    /// Multiplies all of it for a long prompt.
    long_factor: u8,
}

impl Price {
    const LONG_PROMPT: u64 = 100_000;

    pub fn of(&self, tokens: Tokens) -> Usd {
        let Tokens { input, output, cache_read, cached_for_minutes, cached_for_an_hour } = tokens;
        let prompt: u64 = [input, cache_read, cached_for_minutes, cached_for_an_hour].map(u64::from).iter().sum();
        let rates = [
            (input, self.input.0),
            (output, self.output.0),
            (cache_read, self.cache_read.map_or(self.input.0 / 10, |price| price.0)),
            (cached_for_minutes, self.input.0 / 4 * 5),
            (cached_for_an_hour, self.input.0 * 2),
        ];
        let sum: i128 = rates.iter().map(|(count, rate)| i128::from(*count) * i128::from(*rate)).sum();
        let factor = if prompt > Price::LONG_PROMPT { self.long_factor.into() } else { 1 };
        Usd((sum * factor / 1_000_000).min((Usd::MOST * Usd::DOLLAR) as i128) as i64)
    }

    fn read(entry: &str) -> Option<Price> {
        let mut words: Vec<_> = entry.split_whitespace().collect();
        let factor = words.pop_if(|word| word.starts_with('x')).map_or(Some(1), |word| word[1..].parse().ok());
        let amounts: Vec<Usd> = words.get(1..)?.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let ([input, output] | [input, output, _]) = amounts[..] else { return None };
        let long_factor = factor.filter(|factor| *factor >= 1)?;
        Some(Price { model: words[0].into(), input, output, cache_read: amounts.get(2).copied(), long_factor })
    }
}

/// Written as `MODEL INPUT OUTPUT [CACHE_READ] [xFACTOR]`, with commas between models.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Prices(Vec<Price>);

impl Prices {
    pub fn of(&self, model: &str) -> Option<&Price> {
        self.0.iter().find(|price| price.model == model)
    }
}

impl TryFrom<String> for Prices {
    type Error = String;

    fn try_from(text: String) -> Result<Prices, String> {
        let wrong =
            |entry: &str| format!("a list like “some-model 2 10, another 0.1 0.5”, and “{:.60}” is not", entry.trim());
        let entries = text.split(',').filter(|entry| !entry.trim().is_empty());
        entries.map(|entry| Price::read(entry).ok_or_else(|| wrong(entry))).collect::<Result<_, _>>().map(Prices)
    }
}

impl From<Prices> for String {
    fn from(Prices(prices): Prices) -> String {
        let entry = |price: Price| {
            let amounts = [price.input, price.output].into_iter().chain(price.cache_read);
            let factor = (price.long_factor > 1).then(|| format!("x{}", price.long_factor));
            let words = amounts.map(|amount| f64::from(amount).to_string()).chain(factor);
            words.fold(price.model, |entry, word| entry + " " + &word)
        };
        prices.into_iter().map(entry).collect::<Vec<_>>().join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_token_has_its_price() {
        let prices = Prices::try_from("big 4 20 0.2, small $0.10 0.5 x5,".to_owned()).unwrap();
        let cost = |model, tokens| f64::from(prices.of(model).unwrap().of(tokens));
        let each =
            Tokens { input: 1000, output: 1000, cache_read: 1000, cached_for_minutes: 1000, cached_for_an_hour: 1000 };

        assert_eq!(cost("big", each), 0.0372);
        assert_eq!(
            [100_000, 100_001].map(|cache_read| cost("small", Tokens { cache_read, ..Tokens::default() })),
            [0.001, 0.00500005]
        );
        assert_eq!(
            (prices.of("other"), String::from(prices.clone()).as_str()),
            (None, "big 4 20 0.2, small 0.1 0.5 x5")
        );
        assert!(
            ["big", "big 4", "big 4 -1", "big 0,5 1", "big 4 20 x0"]
                .iter()
                .all(|text| Prices::try_from(text.to_string()).is_err())
        );
    }

    #[test]
    fn a_limit_is_read_as_people_type_it() {
        assert_eq!(
            [" $12.50", "", "None"].map(|text| Usd::limit(text).unwrap()),
            [Some(Usd(12_500_000_000)), None, None]
        );
        assert!(["12,50", "-1", "NaN", "1e99"].iter().all(|text| Usd::limit(text).is_err()));
    }
}
