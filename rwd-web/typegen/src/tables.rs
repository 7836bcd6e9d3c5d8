//! Where the search for types starts: the socket's methods and news, the desk's tools, the JSON routes, the documents and the limits.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use proc_macro2::{TokenStream, TokenTree};
use syn::{BinOp, Expr, FnArg, Item, Lit, ReturnType, Signature, Type};

use crate::source::{Place, Source, place, segments};
use crate::typescript::{Scope, Way, Writer, arguments, block};

/// These cross the socket as text or as plain JSON, so no signature names them.
const DOCUMENTS: &[(&str, &str)] = &[
    ("cast", "rw_engine::CharacterDocument"),
    ("set", "rw_sets::SetDocument"),
    ("prop", "rw_sets::PropDocument"),
    ("overrides", "rw_engine::Overrides"),
    ("memory", "rwd_show::memory::Memory"),
];

const LIMITS: &[(&str, &str)] = &[
    ("FRAMES_PER_SECOND", "rw_engine::FPS"),
    ("MAX_COMMENT_CHARS", "rwd_show::methods::comments::MAX_TEXT_CHARS"),
    ("MAX_CHAT_CHARS", "rwd_show::claude::chat::MAX_MESSAGE_CHARS"),
    ("MAX_FACT_CHARS", "rwd_show::memory::MAX_FACT_CHARS"),
    ("MAX_WISH_CHARS", "rwd_show::claude::writing::MAX_WISH_CHARS"),
    ("MAX_LOGLINE_CHARS", "rw_wire::show::MAX_LOGLINE_CHARS"),
    ("MAX_PICTURE_BYTES", "rw_sets::MAX_PICTURE_BYTES"),
    ("MAX_PAUSE_SECONDS", "rw_engine::show::overrides::MAX_PAUSE_SECONDS"),
    ("MAX_STREAM_FRAMES", "rw_engine::play::stream::MAX_STREAM_FRAMES"),
    ("MAX_SCRIPT_BYTES", "rw_screenplay::MAX_BYTES"),
    ("MAX_TAKE_BYTES", "rwd_show::methods::takes::MAX_FILE_BYTES"),
    ("MAX_TAKE_SECONDS", "rw_voice::MAX_TAKE_SECONDS"),
    ("MAX_TITLE_CHARS", "rw_wire::show::MAX_TITLE_CHARS"),
];

const HEADER: &str = "// Generated from the Rust types by `npm run types`. Edit those, not this.";

pub fn messages(source: &Source) -> Result<String> {
    let mut writer = Writer::new(source);
    // Routes first: a type that both use takes their looser form.
    let routes = routes(source, &mut writer)?;
    let desk = methods(source, &mut writer, "rwd_booking::tools", "tools", Way::Fetched)?;
    let methods = methods(source, &mut writer, "rwd_show::methods", "methods", Way::Received)?;
    let mut named = |path: &str, way| writer.write(&syn::parse_str(path)?, &scope(place("rwd_show"), way));
    let news = named("crate::news::News", Way::Received)?;
    let documents = DOCUMENTS.iter().map(|(kind, path)| Ok(format!("{kind}: {};", named(path, Way::Sent)?)));
    let limits = LIMITS.iter().map(|(name, path)| Ok(format!("export const {name} = {};", constant(source, path)?)));
    let parts = [
        HEADER.into(),
        limits.collect::<Result<Vec<_>>>()?.join("\n"),
        format!("export interface Methods {}", block(&methods)),
        format!("export interface Desk {}", block(&desk)),
        format!("export type Notification = {news};"),
        format!("export interface Documents {}", block(&documents.collect::<Result<Vec<_>>>()?)),
        format!("export interface Routes {}", block(&routes)),
    ];
    let text = [parts.to_vec(), writer.declarations()].concat().join("\n\n");
    Ok(text.lines().map(|line| format!("{}\n", line.trim_end())).collect())
}

fn scope(module: Place, way: Way) -> Scope {
    Scope { module, way, parameters: BTreeMap::new() }
}

/// One `… "name" … => some::function,` of a table.
#[derive(Default)]
struct Row {
    /// The word before the name, if there is one.
    verb: String,
    name: String,
    function: Place,
}

fn rows(table: TokenStream) -> Vec<Row> {
    let (mut all, mut row, mut is_past_arrow) = (Vec::new(), Row::default(), false);
    for token in table {
        match token {
            TokenTree::Group(group) => all.extend(rows(group.stream())),
            TokenTree::Literal(name) => row.name = name.to_string().trim_matches('"').into(),
            TokenTree::Ident(word) if is_past_arrow => row.function.push(word.to_string()),
            TokenTree::Ident(word) if row.name.is_empty() => row.verb = word.to_string(),
            TokenTree::Punct(sign) if sign.as_char() == '>' => is_past_arrow = true,
            TokenTree::Punct(sign) if sign.as_char() == ',' => {
                all.push(std::mem::take(&mut row));
                is_past_arrow = false;
            }
            _ => {}
        }
    }
    all
}

/// The row's function, and the module that it is written in.
fn signature<'a>(source: &'a Source, table: &Place, row: &Row) -> Result<(Place, &'a Signature)> {
    let mut at = source.resolve(table, &row.function).with_context(|| format!("{} has no function", row.name))?;
    let Some(Item::Fn(function)) = source.item(&at) else { bail!("{} has no function", row.name) };
    at.pop();
    Ok((at, &function.sig))
}

/// The `T` of the first `Wrapper<T>` anywhere in a type.
fn wrapped<'a>(rust: &'a Type, wrappers: &[&str]) -> Option<&'a Type> {
    match rust {
        Type::Tuple(tuple) => tuple.elems.iter().find_map(|inner| wrapped(inner, wrappers)),
        Type::Path(it) if wrappers.contains(&segments(&it.path).last()?.as_str()) => arguments(&it.path).pop(),
        Type::Path(it) => arguments(&it.path).into_iter().find_map(|inner| wrapped(inner, wrappers)),
        _ => None,
    }
}

fn inputs(signature: &Signature) -> impl Iterator<Item = &Type> {
    signature.inputs.iter().filter_map(|input| if let FnArg::Typed(input) = input { Some(&*input.ty) } else { None })
}

fn answer(signature: &Signature) -> Option<&Type> {
    if let ReturnType::Type(_, output) = &signature.output { wrapped(output, &["Answer", "Json"]) } else { None }
}

fn methods(source: &Source, writer: &mut Writer, module: &str, name: &str, way: Way) -> Result<Vec<String>> {
    let table = place(module);
    let mut method = |row: &Row| {
        let (module, signature) = signature(source, &table, row)?;
        let params = inputs(signature).nth(1).context("it takes no params")?;
        let params = writer.write(params, &scope(module.clone(), Way::Sent))?;
        let result = writer.write(answer(signature).context("it gives no Answer")?, &scope(module, way))?;
        anyhow::Ok(format!("{:?}: (params: {params}) => {result};", row.name))
    };
    rows(source.table(&table, name)?).iter().map(|row| method(row).context(row.name.clone())).collect()
}

/// Those under `/api` whose signature says what JSON they answer with.
fn routes(source: &Source, writer: &mut Writer) -> Result<Vec<String>> {
    let (table, mut lines) = (place("rwd_web::routes"), Vec::new());
    for row in rows(source.table(&table, "table")?).iter().filter(|row| row.name.starts_with("/api/")) {
        let (module, signature) = signature(source, &table, row)?;
        let Some(answer) = answer(signature) else { continue };
        let sent = inputs(signature).find_map(|input| wrapped(input, &["Body", "Query"]));
        let sent = sent.map(|sent| writer.write(sent, &scope(module.clone(), Way::Sent))).transpose()?;
        let answer = writer.write(answer, &scope(module, Way::Fetched)).context(row.name.clone())?;
        let sent = sent.map(|sent| format!("sent: {sent}")).unwrap_or_default();
        lines.push(format!("\"{} {}\": ({sent}) => {answer};", row.verb, row.name));
    }
    Ok(lines)
}

fn constant(source: &Source, path: &str) -> Result<u64> {
    fn value(expression: &Expr) -> Option<u64> {
        match expression {
            Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
            Expr::Binary(it) if matches!(it.op, BinOp::Mul(_)) => Some(value(&it.left)? * value(&it.right)?),
            Expr::Binary(it) if matches!(it.op, BinOp::Shl(_)) => Some(value(&it.left)? << value(&it.right)?),
            _ => None,
        }
    }
    match source.resolve(&[], &place(path)).and_then(|at| source.item(&at)) {
        Some(Item::Const(constant)) => value(&constant.expr).with_context(|| format!("{path} is not a plain number")),
        _ => bail!("there is no constant {path}"),
    }
}
