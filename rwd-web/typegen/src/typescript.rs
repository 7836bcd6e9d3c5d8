//! A Rust type as its JSON looks to TypeScript.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use heck::ToUpperCamelCase;
use syn::{Fields, GenericArgument, Item, ItemEnum, PathArguments, Type};

use crate::attributes::Attributes;
use crate::source::{Place, Source, segments};

/// Types whose JSON is not derived, by their own name.
const KNOWN: &[(&str, &str)] = &[
    ("boolean", "bool"),
    ("number", "u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64"),
    (
        "string",
        "str char String PathBuf Date Timestamp IpAddr Base64 Colour Email ErrandId RenderId RunnerId Secret ShowId UserId",
    ),
    ("unknown", "Value RawValue"),
    ("{ x: number; y: number }", "Point Vec2"),
];
/// A type that writes its own JSON says what that is in a line of its documentation: ``In JSON: `string`.``
const OWN_JSON: &str = "In JSON: `";
const LONGEST_UNION: usize = 80;

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// What has a default may be left out.
    Sent,
    Received,
    /// Over HTTP, where a field that has no value may be left out.
    Fetched,
}

/// Where a type is written, and what its parameters stand for there.
#[derive(Clone)]
pub struct Scope {
    pub module: Place,
    pub way: Way,
    pub parameters: BTreeMap<String, String>,
}

pub struct Writer<'a> {
    source: &'a Source,
    /// By namespace and name, with where each came from.
    declared: BTreeMap<(String, String), (Place, String)>,
}

pub fn block(lines: &[String]) -> String {
    let indented = lines.iter().flat_map(|text| text.lines()).map(|line| format!("  {line}\n"));
    format!("{{\n{}}}", indented.collect::<String>())
}

pub fn arguments(path: &syn::Path) -> Vec<&Type> {
    let Some(PathArguments::AngleBracketed(list)) = path.segments.last().map(|last| &last.arguments) else {
        return Vec::new();
    };
    list.args.iter().filter_map(|it| if let GenericArgument::Type(inner) = it { Some(inner) } else { None }).collect()
}

fn grouped(text: String) -> String {
    let is_simple = !text.contains(['|', '&']);
    if is_simple { text } else { format!("({text})") }
}

impl<'a> Writer<'a> {
    pub fn new(source: &'a Source) -> Writer<'a> {
        Writer { source, declared: BTreeMap::new() }
    }

    pub fn write(&mut self, rust: &Type, scope: &Scope) -> Result<String> {
        Ok(match rust {
            Type::Reference(inner) => self.write(&inner.elem, scope)?,
            Type::Slice(list) => grouped(self.write(&list.elem, scope)?) + "[]",
            Type::Array(list) => {
                let item = self.write(&list.elem, scope)?;
                match &list.len {
                    syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(length), .. }) => {
                        format!("[{}]", vec![item; length.base10_parse()?].join(", "))
                    }
                    _ => grouped(item) + "[]",
                }
            }
            Type::Tuple(tuple) if tuple.elems.is_empty() => "null".into(),
            Type::Tuple(tuple) => format!("[{}]", self.write_all(&tuple.elems, scope)?.join(", ")),
            Type::Path(named) => self.write_path(&named.path, scope)?,
            _ => bail!("a type in {} has no form in JSON", scope.module.join("::")),
        })
    }

    fn write_all<'t>(&mut self, types: impl IntoIterator<Item = &'t Type>, scope: &Scope) -> Result<Vec<String>> {
        types.into_iter().map(|rust| self.write(rust, scope)).collect()
    }

    fn write_path(&mut self, path: &syn::Path, scope: &Scope) -> Result<String> {
        let (given, path) = (self.write_all(arguments(path), scope)?, segments(path));
        let name = path.last().context("a path is empty")?.as_str();
        if let Some(bound) = scope.parameters.get(name) {
            return Ok(bound.clone());
        }
        let place = self.source.resolve(&scope.module, &path);
        let own = place.map(|place| self.write_item(&place, &given, scope.way).with_context(|| format!("in {name}")));
        if let Some(written) = own.transpose()?.flatten() {
            return Ok(written);
        }
        Ok(match (name, &given[..]) {
            ("Box" | "Arc" | "Cow" | "Encoded", [inner]) => inner.clone(),
            ("Option", [inner]) => format!("{inner} | null"),
            ("Vec" | "VecDeque" | "BTreeSet" | "HashSet", [item]) => grouped(item.clone()) + "[]",
            ("Range", [end]) => format!("{{ start: {end}; end: {end} }}"),
            ("Map", _) => "object".into(),
            ("BTreeMap" | "HashMap", [key, value]) if key == "string" => format!("Record<string, {value}>"),
            ("BTreeMap" | "HashMap", [key, value]) => format!("Partial<Record<{key}, {value}>>"),
            _ => match KNOWN.iter().find(|(_, names)| names.split(' ').any(|known| known == name)) {
                Some((typescript, _)) => typescript.to_string(),
                None => bail!("{name} derives nothing from serde. Add a line to its documentation: {OWN_JSON}…`."),
            },
        })
    }

    /// Nothing, if the item does not say what its JSON is.
    fn write_item(&mut self, place: &Place, given: &[String], way: Way) -> Result<Option<String>> {
        let Some(item) = self.source.item(place) else { return Ok(None) };
        let (attributes, generics) = match item {
            Item::Struct(item) => (Attributes::of(&item.attrs), &item.generics),
            Item::Enum(item) => (Attributes::of(&item.attrs), &item.generics),
            Item::Type(item) => (Attributes::of(&item.attrs), &item.generics),
            _ => return Ok(None),
        };
        if let Some((_, own)) = attributes.doc.iter().find_map(|line| line.split_once(OWN_JSON)) {
            return Ok(own.split('`').next().map(Into::into));
        }
        let names = generics.type_params().map(|parameter| parameter.ident.to_string());
        let (module, name) = place.split_at(place.len() - 1);
        let scope = Scope { module: module.to_vec(), way, parameters: names.zip(given.iter().cloned()).collect() };
        let stand_ins: &[&str] = if way == Way::Sent { &["from", "try_from"] } else { &["into"] };
        if let Some(stand_in) = stand_ins.iter().find_map(|setting| attributes.get(setting)) {
            return self.write(&syn::parse_str(stand_in)?, &scope).map(Some);
        }
        let is_words = match item {
            Item::Type(alias) => return self.write(&alias.ty, &scope).map(Some),
            _ if !attributes.derives_serde => return Ok(None),
            Item::Enum(item) => item.variants.iter().all(|variant| variant.fields.is_empty()),
            _ => false,
        };
        // The same struct is looser when sent than when received, so only the second has a name.
        if !given.is_empty() || (way == Way::Sent && !is_words) {
            return self.body(item, &attributes, &scope).map(Some);
        }
        let key = (module[module.len() - 1].trim_start_matches("rw_").to_upper_camel_case(), name[0].clone());
        match self.declared.get(&key) {
            Some((first, _)) if first == place => {}
            Some((first, _)) => bail!("{} and {} need different names", first.join("::"), place.join("::")),
            None => {
                // Entered first, in case it refers to itself.
                self.declared.insert(key.clone(), (place.clone(), String::new()));
                let body = self.body(item, &attributes, &scope)?;
                let declaration = format!("{}export type {} = {body};", attributes.comment(), key.1);
                self.declared.insert(key.clone(), (place.clone(), declaration.replace("= \n", "=\n")));
            }
        }
        Ok(Some(format!("{}.{}", key.0, key.1)))
    }

    fn body(&mut self, item: &Item, attributes: &Attributes, scope: &Scope) -> Result<String> {
        match item {
            Item::Struct(item) => self.fields(&item.fields, attributes, attributes.get("rename_all"), None, scope),
            Item::Enum(item) => self.variants(item, attributes, scope),
            _ => bail!("only a struct or an enum has a body"),
        }
    }

    fn fields(
        &mut self,
        fields: &Fields,
        of: &Attributes,
        rule: Option<&str>,
        tag: Option<&str>,
        scope: &Scope,
    ) -> Result<String> {
        let (mut lines, mut joined) = (Vec::from_iter(tag.map(|tag| format!("{tag};"))), Vec::new());
        if let Fields::Unnamed(tuple) = fields {
            let items = self.write_all(tuple.unnamed.iter().map(|field| &field.ty), scope)?;
            joined.push(if let [only] = &items[..] { only.clone() } else { format!("[{}]", items.join(", ")) });
        }
        for (field, own) in fields.iter().filter_map(|field| Some((field, field.ident.as_ref()?))) {
            let (attributes, is_sent) = (Attributes::of(&field.attrs), scope.way == Way::Sent);
            if attributes.has("skip") || attributes.has(if is_sent { "skip_deserializing" } else { "skip_serializing" })
            {
                continue;
            }
            let written = self.write(&field.ty, scope)?;
            let present = written.strip_suffix(" | null");
            if attributes.has("flatten") || of.has("transparent") {
                joined.push(present.map_or(written.clone(), |inner| format!("Partial<{inner}>")));
                continue;
            }
            let name = attributes.name(own, rule)?;
            let name = if name.contains('-') { format!("{name:?}") } else { name };
            let is_optional = match scope.way {
                Way::Sent => present.is_some() || attributes.has("default") || of.has("default"),
                way => attributes.has("skip_serializing_if") || (way == Way::Fetched && present.is_some()),
            };
            let written = present.filter(|_| !is_sent && attributes.has("skip_serializing_if")).unwrap_or(&written);
            lines.push(format!("{}{name}{}: {written};", attributes.comment(), if is_optional { "?" } else { "" }));
        }
        joined.splice(..0, (!lines.is_empty()).then(|| block(&lines)));
        Ok(match &joined[..] {
            [] => "Record<string, never>".into(),
            [only] => only.clone(),
            _ => joined.into_iter().map(grouped).collect::<Vec<_>>().join(" & "),
        })
    }

    fn variants(&mut self, item: &ItemEnum, of: &Attributes, scope: &Scope) -> Result<String> {
        let mut cases = Vec::new();
        for variant in &item.variants {
            let (attributes, fields) = (Attributes::of(&variant.attrs), &variant.fields);
            let name = format!("{:?}", attributes.name(&variant.ident, of.get("rename_all"))?);
            let rule = attributes.get("rename_all").or(of.get("rename_all_fields"));
            let tag = of.get("tag").map(|tag| format!("{tag}: {name}"));
            let mut content = |tag| self.fields(fields, &attributes, rule, tag, scope);
            cases.push(match (tag.as_deref(), of.get("content")) {
                _ if attributes.has("skip") => continue,
                _ if of.has("untagged") || attributes.has("untagged") => {
                    if fields.is_empty() {
                        "null".into()
                    } else {
                        content(None)?
                    }
                }
                (None, _) if fields.is_empty() => name,
                (None, _) => format!("{{ {name}: {} }}", content(None)?),
                (Some(tag), Some(key)) if !fields.is_empty() => format!("{{ {tag}; {key}: {} }}", content(None)?),
                (tag, _) => content(tag)?,
            });
        }
        let on_one_line = cases.join(" | ");
        if on_one_line.len() <= LONGEST_UNION && !on_one_line.contains('\n') {
            return Ok(on_one_line);
        }
        Ok(cases.iter().map(|case| format!("\n  | {}", case.replace('\n', "\n    "))).collect())
    }

    /// Every type that has been given a name, in a namespace for its Rust module.
    pub fn declarations(self) -> Vec<String> {
        let mut spaces = BTreeMap::<String, Vec<String>>::new();
        for ((space, _), (_, declaration)) in self.declared {
            spaces.entry(space).or_default().push(declaration);
        }
        spaces.iter().map(|(space, types)| format!("export declare namespace {space} {}", block(types))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = r#"
        use self::inner::{Mood as Feeling, *};
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Line { said_by: Option<String>, #[serde(default)] mood: Feeling, #[serde(flatten)] state: State }
        struct Opaque;
        mod inner {
            use super::*;
            named!(Mood { Glad = "glad", VerySad = "very sad" });
            #[derive(Serialize, Deserialize)]
            #[serde(tag = "state", rename_all = "snake_case")]
            enum State { NotYet, Heard { #[serde(skip_serializing_if = "Option::is_none")] at: Option<f64> } }
        }"#;

    fn written(rust: &str, way: Way) -> Result<String> {
        let source = Source::of(SAMPLE);
        let mut writer = Writer::new(&source);
        let scope = Scope { module: vec!["sample".into()], way, parameters: BTreeMap::new() };
        let all = writer.write(&syn::parse_str(rust)?, &scope)? + " " + &writer.declarations().join(" ");
        Ok(all.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn what_is_received_has_every_field_that_serde_writes() {
        let all = written("Vec<Line>", Way::Received).unwrap();
        for part in [
            "Sample.Line[] ",
            "type Line = ({ saidBy: string | null; mood: Inner.Mood; }) & Inner.State;",
            r#"type Mood = "glad" | "very sad";"#,
            r#"type State = | { state: "not_yet"; } | { state: "heard"; at?: number; };"#,
        ] {
            assert!(all.contains(part), "{part} is not in {all}");
        }
    }

    #[test]
    fn what_is_sent_may_leave_out_what_has_a_default() {
        assert!(written("Line", Way::Sent).unwrap().starts_with("({ saidBy?: string | null; mood?: Inner.Mood; })"));
    }

    #[test]
    fn a_type_whose_json_is_unknown_is_never_guessed_at() {
        assert!(
            written("Option<Opaque>", Way::Received).unwrap_err().to_string().starts_with("Opaque derives nothing")
        );
    }
}
