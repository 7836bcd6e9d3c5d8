//! Template helpers that put sizes, counts and times into English, and text into a query.

use handlebars::{Handlebars, handlebars_helper};
use jiff::Timestamp;
use rw_wire::Usd;
use rw_wire::figures::{bytes, number, span};

handlebars_helper!(Bytes: |amount: u64| bytes(amount));
handlebars_helper!(Dollars: |amount: Usd| amount.to_string());
handlebars_helper!(Number: |amount: u64| number(amount));
handlebars_helper!(Tenths: |amount: f64| format!("{}", (amount * 10.0).round() / 10.0));
handlebars_helper!(Count: |amount: u64, one: str, many: str| {
    format!("{} {}", number(amount), if amount == 1 { one } else { many })
});
handlebars_helper!(Day: |time: Timestamp| time.strftime("%-d %b %Y").to_string());
handlebars_helper!(Minute: |time: Timestamp| time.strftime("%-d %b %Y, %H:%M").to_string());
handlebars_helper!(Since: |time: Timestamp| span(time.duration_until(Timestamp::now())));
handlebars_helper!(Ago: |time: Timestamp| match time.duration_until(Timestamp::now()) {
    passed if passed.as_mins() < 1 => "just now".into(),
    passed if passed.as_hours() < 14 * 24 => format!("{} ago", span(passed)),
    _ => time.strftime("%-d %b %Y").to_string(),
});
handlebars_helper!(InQuery: |text: str| form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>());

pub fn register(templates: &mut Handlebars) {
    templates.register_helper("size", Box::new(Bytes));
    templates.register_helper("dollars", Box::new(Dollars));
    templates.register_helper("figure", Box::new(Number));
    templates.register_helper("tenths", Box::new(Tenths));
    templates.register_helper("count", Box::new(Count));
    templates.register_helper("date", Box::new(Day));
    templates.register_helper("minute", Box::new(Minute));
    templates.register_helper("lasting", Box::new(Since));
    templates.register_helper("ago", Box::new(Ago));
    templates.register_helper("url", Box::new(InQuery));
}
