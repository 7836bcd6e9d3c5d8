//! What stands above a type, a variant or a field: serde's settings, and the documentation.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use heck::{ToKebabCase, ToLowerCamelCase, ToSnakeCase};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

#[derive(Default)]
pub struct Attributes {
    /// A setting without a value has an empty one.
    serde: BTreeMap<String, String>,
    pub derives_serde: bool,
    pub doc: Vec<String>,
}

fn text_of(meta: &Meta) -> Option<String> {
    let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = &meta.require_name_value().ok()?.value else { return None };
    Some(text.value())
}

impl Attributes {
    pub fn of(attributes: &[Attribute]) -> Attributes {
        let name_of = |meta: &Meta| crate::source::segments(meta.path()).pop().unwrap_or_default();
        let mut found = Attributes::default();
        for attribute in attributes {
            let list = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).unwrap_or_default();
            match name_of(&attribute.meta).as_str() {
                "doc" => found.doc.extend(text_of(&attribute.meta).map(|line| line.trim().replace("*/", "*\\/"))),
                "derive" => found.derives_serde |= list.iter().any(|meta| name_of(meta).ends_with("erialize")),
                "serde" => found.serde.extend(list.iter().map(|it| (name_of(it), text_of(it).unwrap_or_default()))),
                _ => {}
            }
        }
        found
    }

    pub fn get(&self, setting: &str) -> Option<&str> {
        self.serde.get(setting).map(String::as_str)
    }

    pub fn has(&self, setting: &str) -> bool {
        self.serde.contains_key(setting)
    }

    /// What it is called in JSON, where `rule` is its container's `rename_all`.
    pub fn name(&self, own: &syn::Ident, rule: Option<&str>) -> Result<String> {
        let own = own.to_string().replace("r#", "");
        Ok(match (self.get("rename"), rule) {
            (Some(name), _) => name.into(),
            (_, None) => own,
            (_, Some("lowercase")) => own.to_lowercase(),
            (_, Some("camelCase")) => own.to_lower_camel_case(),
            (_, Some("snake_case")) => own.to_snake_case(),
            (_, Some("kebab-case")) => own.to_kebab_case(),
            (_, Some(other)) => bail!("the rule {other} is not known"),
        })
    }

    pub fn comment(&self) -> String {
        match &self.doc[..] {
            [] => String::new(),
            [line] => format!("/** {line} */\n"),
            lines => format!("/**\n{} */\n", lines.iter().map(|line| format!(" * {line}\n")).collect::<String>()),
        }
    }
}
