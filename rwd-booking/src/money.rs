//! Whole minor units, with a currency.

use iso_currency::Currency;
use jiff::SignedDuration;
use rw_wire::Outcome;
use serde::Serialize;

use crate::input::invalid;

#[derive(Clone, Serialize)]
pub struct Money {
    pub amount: i64,
    pub currency: String,
}

pub fn currency(code: &str) -> Outcome<String> {
    let known = Currency::from_code(&code.trim().to_uppercase()).filter(|currency| currency.exponent().is_some());
    Ok(known
        .ok_or_else(|| invalid(format!("“{code:.20}” is not a currency's code, such as USD or EUR.")))?
        .code()
        .into())
}

fn decimals(currency: &str) -> usize {
    Currency::from_code(currency).and_then(Currency::exponent).unwrap_or_default().into()
}

/// From `40` or `39.50`.
pub fn minor_units(text: &str, currency: &str) -> Outcome<u32> {
    let ((whole, fraction), decimals) = (text.trim().split_once('.').unwrap_or((text.trim(), "")), decimals(currency));
    let units = format!("{whole}{fraction:0<decimals$}")
        .parse()
        .ok()
        .filter(|_| !whole.is_empty() && fraction.len() <= decimals);
    units.ok_or_else(|| {
        invalid(format!(
            "“{text:.20}” is not an amount of {currency}: give digits, with at most {decimals} after a point."
        ))
    })
}

/// To the nearest minor unit.
pub fn for_length(hourly: u32, length: SignedDuration) -> i64 {
    (i64::from(hourly) * length.as_mins() + 30) / 60
}

impl std::fmt::Display for Money {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (Money { amount, currency }, decimals) = (self, decimals(&self.currency));
        let unit = 10_i64.pow(decimals as u32);
        match decimals {
            0 => write!(f, "{amount} {currency}"),
            _ => write!(f, "{}.{:0decimals$} {currency}", amount / unit, amount % unit),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_currency_has_its_own_number_of_decimals() {
        let shown = |text, currency: &str| {
            Some(Money { amount: minor_units(text, currency).ok()?.into(), currency: currency.into() }.to_string())
        };
        assert_eq!(
            [minor_units("40", "USD"), minor_units(" 39.5", "EUR"), minor_units("40", "JPY")],
            [Ok(4000), Ok(3950), Ok(40)]
        );
        assert_eq!([shown("0.05", "USD").unwrap(), shown("1.5", "KWD").unwrap()], ["0.05 USD", "1.500 KWD"]);
        assert!(["", "-1", "1,000", "0.001", "1e3", "99999999999"].iter().all(|text| shown(text, "USD").is_none()));
        assert_eq!(for_length(1001, SignedDuration::from_mins(90)), 1502);
    }
}
