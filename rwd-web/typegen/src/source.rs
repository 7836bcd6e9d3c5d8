//! The workspace's modules, and what a path written in one of them names.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Ident, Item, ItemMacro, LitStr, Token, UseTree};

/// A crate's name, then modules, then perhaps an item.
pub type Place = Vec<String>;

#[derive(Default)]
struct Module {
    items: BTreeMap<String, Item>,
    imports: BTreeMap<String, Place>,
    globs: Vec<Place>,
    macros: Vec<ItemMacro>,
}

#[derive(Default)]
pub struct Source {
    modules: BTreeMap<Place, Module>,
}

pub fn place(path: &str) -> Place {
    path.split("::").map(Into::into).collect()
}

pub fn segments(path: &syn::Path) -> Place {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn child(parent: &[String], name: impl ToString) -> Place {
    [parent, &[name.to_string()]].concat()
}

impl Source {
    pub fn read(repository: &Path) -> Result<Source> {
        let mut source = Source::default();
        for library in fs::read_dir(repository.join("lib"))? {
            let library = library?;
            source.read_crate(&format!("rw_{}", library.file_name().display()), &library.path())?;
        }
        source.read_crate("rwd_booking", &repository.join("rwd-booking"))?;
        source.read_crate("rwd_show", &repository.join("rwd-show"))?;
        source.read_crate("rwd_web", &repository.join("rwd-web"))?;
        Ok(source)
    }

    #[cfg(test)]
    pub fn of(text: &str) -> Source {
        let mut source = Source::default();
        source.add(place("sample"), syn::parse_file(text).unwrap().items, Path::new("")).unwrap();
        source
    }

    fn read_crate(&mut self, name: &str, folder: &Path) -> Result<()> {
        self.read_file(place(&name.replace('-', "_")), &folder.join("src/lib.rs"), &folder.join("src"))
    }

    fn read_file(&mut self, at: Place, file: &Path, folder: &Path) -> Result<()> {
        let parse = || anyhow::Ok(syn::parse_file(&fs::read_to_string(file)?)?);
        self.add(at, parse().with_context(|| format!("cannot read {}", file.display()))?.items, folder)
    }

    fn add(&mut self, at: Place, items: Vec<Item>, folder: &Path) -> Result<()> {
        let mut module = Module::default();
        for item in items {
            match item {
                Item::Mod(inner) => {
                    let (at, folder) = (child(&at, &inner.ident), folder.join(inner.ident.to_string()));
                    let file = [folder.with_extension("rs"), folder.join("mod.rs")].into_iter().find(|it| it.exists());
                    match (inner.content, file) {
                        (Some((_, items)), _) => self.add(at, items, &folder)?,
                        (None, Some(file)) => self.read_file(at, &file, &folder)?,
                        (None, None) => {}
                    }
                }
                Item::Use(import) => module.import(&[], &import.tree),
                Item::Macro(call) if call.mac.path.is_ident("named") => module.declare(named.parse2(call.mac.tokens)?),
                Item::Macro(call) => module.macros.push(call),
                item => module.declare(item),
            }
        }
        self.modules.insert(at, module);
        Ok(())
    }

    pub fn item(&self, at: &[String]) -> Option<&Item> {
        let (name, module) = at.split_last()?;
        self.modules.get(module)?.items.get(name)
    }

    /// What a module passes to one of its macros.
    pub fn table(&self, module: &[String], name: &str) -> Result<TokenStream> {
        let mut calls = self.modules.get(module).into_iter().flat_map(|module| &module.macros);
        let call = calls.find(|call| call.mac.path.is_ident(name));
        Ok(call.with_context(|| format!("{} has no {name}!", module.join("::")))?.mac.tokens.clone())
    }

    /// Where the item that `path` names in `module` is declared, if that is in the workspace.
    pub fn resolve(&self, module: &[String], path: &[String]) -> Option<Place> {
        self.follow(module, path, &mut BTreeSet::new())
    }

    /// `asking` holds the lookups that are under way, since modules may import each other.
    fn follow(&self, module: &[String], path: &[String], asking: &mut BTreeSet<Place>) -> Option<Place> {
        let (first, rest) = path.split_first()?;
        let start = match first.as_str() {
            "crate" => module[..1].to_vec(),
            _ if self.modules.contains_key(&path[..1]) => path[..1].to_vec(),
            _ => self.member(module, first, asking)?,
        };
        rest.iter().try_fold(start, |at, name| self.member(&at, name, asking))
    }

    fn member(&self, at: &[String], name: &str, asking: &mut BTreeSet<Place>) -> Option<Place> {
        let (module, own) = (self.modules.get(at)?, child(at, name));
        match name {
            "self" => return Some(at.to_vec()),
            "super" => return Some(at[..at.len() - 1].to_vec()),
            _ if module.items.contains_key(name) || self.modules.contains_key(&own) => return Some(own),
            _ if !asking.insert(own.clone()) => return None,
            _ => {}
        }
        let found = match module.imports.get(name) {
            Some(path) => self.follow(at, path, asking),
            None => module.globs.iter().find_map(|glob| self.follow(at, &child(glob, name), asking)),
        };
        asking.remove(&own);
        found
    }
}

impl Module {
    fn declare(&mut self, item: Item) {
        let name = match &item {
            Item::Struct(item) => &item.ident,
            Item::Enum(item) => &item.ident,
            Item::Type(item) => &item.ident,
            Item::Const(item) => &item.ident,
            Item::Fn(item) => &item.sig.ident,
            _ => return,
        };
        self.items.insert(name.to_string(), item);
    }

    fn import(&mut self, prefix: &[String], tree: &UseTree) {
        match tree {
            UseTree::Path(step) => self.import(&child(prefix, &step.ident), &step.tree),
            UseTree::Name(it) if it.ident == "self" => {
                self.imports.extend(prefix.last().map(|name| (name.clone(), prefix.to_vec())));
            }
            UseTree::Name(it) => drop(self.imports.insert(it.ident.to_string(), child(prefix, &it.ident))),
            UseTree::Rename(it) => drop(self.imports.insert(it.rename.to_string(), child(prefix, &it.ident))),
            UseTree::Glob(_) => self.globs.push(prefix.to_vec()),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.import(prefix, tree)),
        }
    }
}

/// The enum that `named!(Verb { Enter = "enter", … })` declares.
fn named(input: ParseStream) -> syn::Result<Item> {
    input.call(Attribute::parse_outer)?;
    let name: Ident = input.parse()?;
    let body;
    syn::braced!(body in input);
    let variant = |input: ParseStream| {
        input.call(Attribute::parse_outer)?;
        let (variant, _, word): (Ident, Token![=], LitStr) = (input.parse()?, input.parse()?, input.parse()?);
        Ok(format!("#[serde(rename = {:?})] {variant},", word.value()))
    };
    let variants: String = body.parse_terminated(variant, Token![,])?.into_iter().collect();
    syn::parse_str(&format!("#[derive(Serialize, Deserialize)] enum {name} {{ {variants} }}"))
}
