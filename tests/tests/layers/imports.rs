//! Reads which modules of the core name which others.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

/// The names from the crate's root down to a module or an item.
pub type ModulePath = Vec<String>;

pub struct Import {
    pub from: ModulePath,
    /// Where the item is defined, past any re-exports.
    pub to: ModulePath,
}

#[derive(Default)]
pub struct Crate {
    pub folders: Vec<ModulePath>,
    pub files: Vec<ModulePath>,
    pub imports: Vec<Import>,
}

impl Crate {
    pub fn read(source: &Path) -> Self {
        let mut found = Self::default();
        found.read_folder(source, &[]);
        found.follow_reexports();
        found
    }

    fn read_folder(&mut self, folder: &Path, module: &[String]) {
        self.folders.push(module.to_vec());
        let mut children = Vec::new();
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let child = [module, std::slice::from_ref(&name)].concat();
            match name.as_str() {
                // Tests may look at any stage.
                "bin" | "mod" | "lib" | "tests" | "testing" => continue,
                _ if path.is_dir() => self.read_folder(&path, &child),
                _ if path.extension().is_some_and(|end| end == "rs") => {
                    self.read_file(&path, &child, &[]);
                    self.files.push(child);
                }
                _ => continue,
            }
            children.push(name);
        }
        let own = folder.join(if module.is_empty() {
            "lib.rs"
        } else {
            "mod.rs"
        });
        if own.exists() {
            self.read_file(&own, module, &children);
        } else {
            // It holds data, not code.
            self.folders.retain(|folder| folder != module);
        }
    }

    fn read_file(&mut self, path: &Path, module: &[String], children: &[String]) {
        let text = fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        self.scan(code.parse().unwrap(), module, children);
    }

    fn scan(&mut self, tokens: TokenStream, module: &[String], children: &[String]) {
        let tokens = Vec::from_iter(tokens);
        for (at, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token
                && !follows_colons(&tokens[..at])
            {
                self.scan(group.stream(), module, children);
            } else if let TokenTree::Ident(word) = token
                && !follows_colons(&tokens[..at])
                && after_colons(&tokens[at + 1..]).is_some()
                && (word == "crate" || word == "super" || children.iter().any(|it| word == it))
            {
                for to in paths(&tokens[at..], module.to_vec()) {
                    let from = module.to_vec();
                    self.imports.push(Import { from, to });
                }
            }
        }
    }

    /// `source::Span` is `source::span::Span`, since `source` names it so.
    fn follow_reexports(&mut self) {
        let mut origins = HashMap::new();
        for Import { from, to } in &self.imports {
            let short = [from.as_slice(), &to[to.len().saturating_sub(1)..]].concat();
            let is_module = self.folders.contains(&short) || self.files.contains(&short);
            if to.starts_with(from) && to.len() > short.len() && !is_module {
                origins.insert(short, to.clone());
            }
        }
        for Import { to, .. } in &mut self.imports {
            while let Some(origin) = (1..=to.len()).find_map(|len| origins.get(&to[..len])) {
                to.clone_from(origin);
            }
        }
    }
}

/// What a path or a tree of `use` names, starting at `base`.
fn paths(tokens: &[TokenTree], mut base: ModulePath) -> Vec<ModulePath> {
    match tokens.first() {
        Some(TokenTree::Group(group)) => {
            let inner = Vec::from_iter(group.stream());
            let branches = inner.split(|token| is_mark(token, ','));
            let branches = branches.filter(|branch| !branch.is_empty());
            return branches
                .flat_map(|branch| paths(branch, base.clone()))
                .collect();
        }
        Some(TokenTree::Ident(word)) if word == "crate" => base.clear(),
        Some(TokenTree::Ident(word)) if word == "super" => drop(base.pop()),
        Some(TokenTree::Ident(word)) if word != "self" => base.push(word.to_string()),
        _ => return vec![base],
    }
    match after_colons(&tokens[1..]) {
        Some(rest) => paths(rest, base),
        None => vec![base],
    }
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let (two, rest) = tokens.split_at_checked(2)?;
    follows_colons(two).then_some(rest)
}

fn follows_colons(before: &[TokenTree]) -> bool {
    matches!(before, [.., first, second] if is_mark(first, ':') && is_mark(second, ':'))
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == mark)
}
