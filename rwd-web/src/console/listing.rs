//! The links that page and sort a list. Each keeps the rest of the page's query.

use rw_wire::auth::{Listed, Window};
use serde::Serialize;

use super::Console;

pub const PAGE: u32 = 50;

/// One that a list can be sorted by.
pub struct Column<Order> {
    pub order: Order,
    /// In the query, with a `-` before it for descending.
    pub name: &'static str,
    pub label: &'static str,
    /// Whether the first click puts the largest, or the latest, first.
    pub descending: bool,
}

pub const fn column<Order>(order: Order, name: &'static str, label: &'static str, descending: bool) -> Column<Order> {
    Column { order, name, label, descending }
}

#[derive(Serialize)]
pub struct Heading {
    name: &'static str,
    label: &'static str,
    link: String,
    /// As `aria-sort` has it.
    sorted: Option<&'static str>,
}

pub struct Sorting<Order> {
    pub order: Order,
    pub descending: bool,
    pub headings: Vec<Heading>,
}

#[derive(Serialize)]
pub struct Paged<T> {
    rows: Vec<T>,
    total: u32,
    first: u32,
    last: u32,
    previous: Option<String>,
    next: Option<String>,
}

impl Console {
    /// This page, with these parts of its query changed. An empty one is left out.
    pub(super) fn link(&self, changes: &[(&str, &str)]) -> String {
        let kept = self.query.0.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let kept = kept.filter(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
        let parts = kept.chain(changes.iter().copied()).filter(|(_, value)| !value.is_empty());
        format!("?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(parts).finish())
    }

    pub(super) fn sorting<Order: Copy>(&self, columns: &[Column<Order>], usual: &str) -> Sorting<Order> {
        let find = |sort: &str| {
            let column = columns.iter().find(|column| column.name == sort.trim_start_matches('-'))?;
            Some((column, sort.starts_with('-')))
        };
        let (chosen, descending) = find(self.query.get("sort")).or(find(usual)).expect("the usual order is a column");
        let heading = |column: &Column<Order>| {
            let is_chosen = column.name == chosen.name;
            let sign = if (is_chosen && !descending) || (!is_chosen && column.descending) { "-" } else { "" };
            Heading {
                name: column.name,
                label: column.label,
                link: self.link(&[("sort", &format!("{sign}{}", column.name)), ("page", "")]),
                sorted: is_chosen.then_some(if descending { "descending" } else { "ascending" }),
            }
        };
        Sorting { order: chosen.order, descending, headings: columns.iter().map(heading).collect() }
    }

    /// The page of a list whose number is this part of the query.
    pub(super) fn window(&self, part: &str) -> Window {
        let page = self.query.get(part).parse().unwrap_or(1u32).clamp(1, u32::MAX / PAGE - 1);
        Window { skip: (page - 1) * PAGE, take: PAGE }
    }

    pub(super) fn paged<T>(&self, part: &str, Listed { rows, total }: Listed<T>, anchor: &str) -> Paged<T> {
        let skip = self.window(part).skip;
        let (page, last) = (skip / PAGE + 1, skip + rows.len() as u32);
        let link = |page: u32| self.link(&[(part, &page.to_string())]) + anchor;
        Paged {
            previous: (page > 1).then(|| link((page - 1).min(total.div_ceil(PAGE).max(1)))),
            next: (last < total).then(|| link(page + 1)),
            first: skip + 1,
            last,
            total,
            rows,
        }
    }
}
