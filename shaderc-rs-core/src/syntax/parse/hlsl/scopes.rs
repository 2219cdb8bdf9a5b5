//! Which names are types or templates, by scope. Values are recorded only where they hide one.

use super::keywords::Keyword;
use crate::arena::{Arena, Id, append};
use crate::hash::Map;
use crate::source::{Names, Symbol};
use crate::syntax::hlsl::NameKind;

pub(in crate::syntax::parse) type ScopeId = Id<Scope>;

pub(in crate::syntax::parse) struct Scope {
    /// The global scope is its own parent.
    parent: ScopeId,
    /// The base structs, or the namespaces in use.
    sees: Vec<ScopeId>,
    /// The members of an earlier struct of the same name, such as another specialization.
    namesake: Option<ScopeId>,
    is_record: bool,
    /// The [`bit`] of each name that it declares.
    names: u64,
}

impl Scope {
    fn inside(parent: ScopeId) -> Self {
        Self {
            parent,
            sees: Vec::new(),
            namesake: None,
            is_record: false,
            names: 0,
        }
    }
}

#[inline(always)]
fn bit(name: Symbol) -> u64 {
    1 << (name.index() & 63)
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// A namespace counts as a value.
    pub(super) kind: NameKind,
    /// Where `name::` leads.
    pub(super) members: Option<ScopeId>,
}

impl Entry {
    pub(super) const fn plain(kind: NameKind) -> Self {
        Self {
            kind,
            members: None,
        }
    }
}

/// What is known of a symbol, whatever the scope.
#[derive(Clone, Copy)]
struct Summary {
    /// `None` until asked.
    built_in: Option<NameKind>,
    /// `None` until asked.
    keyword: Option<Option<Keyword>>,
    /// Its last declaration. Most names have no other, and so need no hashing.
    latest: Option<Id<(ScopeId, Entry)>>,
    has_earlier: bool,
    is_template_somewhere: bool,
    is_member_somewhere: bool,
}

impl Summary {
    const UNSEEN: Self = Self {
        built_in: None,
        keyword: None,
        latest: None,
        has_earlier: false,
        is_template_somewhere: false,
        is_member_somewhere: false,
    };
}

pub(in crate::syntax::parse) struct Scopes {
    built_in: fn(&str) -> NameKind,
    summaries: Vec<Summary>,
    entries: Arena<(ScopeId, Entry)>,
    /// Those that are no longer the latest of their names.
    earlier: Map<(ScopeId, Symbol), Entry>,
    scopes: Arena<Scope>,
    current: ScopeId,
}

pub(super) const GLOBAL: ScopeId = Id::new(0);
/// How many scopes one lookup visits through bases and `using namespace`.
const MOST_SEEN: usize = 256;

impl Scopes {
    pub(super) fn new(built_in: fn(&str) -> NameKind) -> Self {
        let mut scopes = Arena::with_capacity(32);
        scopes.push(Scope::inside(GLOBAL));
        Self {
            built_in,
            summaries: Vec::new(),
            entries: Arena::with_capacity(16),
            earlier: Map::default(),
            scopes,
            current: GLOBAL,
        }
    }

    pub(super) fn current(&self) -> ScopeId {
        self.current
    }

    /// Returns the scope to [`Self::return_to`].
    pub(in crate::syntax::parse) fn enter_block(&mut self) -> ScopeId {
        let parent = self.current;
        self.current = self.scopes.push(Scope::inside(parent));
        parent
    }

    pub(in crate::syntax::parse) fn return_to(&mut self, scope: ScopeId) {
        self.current = scope;
    }

    /// Enters the members of `name`, which is declared in `home` unless it is there already.
    pub(super) fn enter_members(&mut self, home: ScopeId, name: Symbol, kind: NameKind) -> ScopeId {
        let earlier = self.own(home, name).filter(|_| name != Symbol::EMPTY);
        let outer = self.enter_block();
        match earlier.and_then(|entry| entry.members) {
            // A namespace is reopened.
            Some(members) if kind == NameKind::Value && self.scopes[members].parent == outer => {
                self.current = members
            }
            Some(members) if self.scopes[members].is_record => {
                self.scopes[self.current].namesake = Some(members);
            }
            Some(members) => self.see(members),
            None => {}
        }
        self.scopes[self.current].is_record |= kind != NameKind::Value;
        let members = Some(self.current);
        self.declare_in(home, name, Entry { kind, members });
        outer
    }

    /// Makes the names of `other` visible in the current scope.
    pub(super) fn see(&mut self, other: ScopeId) {
        self.scopes[self.current].sees.push(other);
    }

    pub(super) fn declare_in(&mut self, scope: ScopeId, name: Symbol, entry: Entry) {
        let id = self.entries.push((scope, entry));
        self.scopes[scope].names |= bit(name);
        let is_member = self.scopes[scope].is_record;
        let summary = self.summary(name);
        summary.is_member_somewhere |= is_member;
        summary.is_template_somewhere |= matches!(
            entry.kind,
            NameKind::TypeTemplate | NameKind::FunctionTemplate
        );
        if let Some(displaced) = summary.latest.replace(id) {
            summary.has_earlier = true;
            let (scope, entry) = self.entries[displaced];
            self.earlier.insert((scope, name), entry);
        }
    }

    /// What the scope itself declares.
    fn own(&self, scope: ScopeId, name: Symbol) -> Option<Entry> {
        if self.scopes[scope].names & bit(name) == 0 {
            return None;
        }
        let summary = self.summaries.get(name.index())?;
        match self.entries[summary.latest?] {
            (home, entry) if home == scope => Some(entry),
            _ if summary.has_earlier => self.earlier.get(&(scope, name)).copied(),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn keyword(&mut self, name: Symbol, names: &Names) -> Option<Keyword> {
        let known = &mut self.summary(name).keyword;
        match *known {
            Some(keyword) => keyword,
            None => *known.insert(Keyword::named(name, names)),
        }
    }

    pub(super) fn declare_value(&mut self, name: Symbol, names: &Names) {
        if self.summary(name).latest.is_some() || self.built_in(name, names) != NameKind::Value {
            self.declare_in(self.current, name, Entry::plain(NameKind::Value));
        }
    }

    #[inline(always)]
    fn summary(&mut self, name: Symbol) -> &mut Summary {
        while name.index() >= self.summaries.len() {
            self.summaries
                .extend_from_slice(const { &[Summary::UNSEEN; 256] });
        }
        &mut self.summaries.as_mut_slice()[name.index()]
    }

    #[inline]
    pub(super) fn built_in(&mut self, name: Symbol, names: &Names) -> NameKind {
        if let Some(kind) = self.summary(name).built_in {
            return kind;
        }
        let kind = (self.built_in)(names.text(name));
        self.summary(name).built_in = Some(kind);
        kind
    }

    /// Whether some scope has a template of this name. For methods, whose scope is not known.
    pub(super) fn is_template_somewhere(&mut self, name: Symbol, names: &Names) -> bool {
        self.summary(name).is_template_somewhere
            || matches!(
                self.built_in(name, names),
                NameKind::TypeTemplate | NameKind::FunctionTemplate
            )
    }

    /// The innermost declaration of `name`.
    #[inline]
    pub(super) fn find(&mut self, name: Symbol) -> Option<Entry> {
        let mut scope = match self.summary(name).latest {
            Some(_) => self.current,
            None => return None,
        };
        loop {
            match self.find_in(scope, name) {
                None if scope != GLOBAL => scope = self.scopes[scope].parent,
                found => return found,
            }
        }
    }

    pub(super) fn find_in(&self, mut scope: ScopeId, name: Symbol) -> Option<Entry> {
        let mut waiting = Vec::new();
        for _ in 0..MOST_SEEN {
            if let Some(entry) = self.own(scope, name) {
                return Some(entry);
            }
            // A template may have hundreds of specializations.
            if let Some(namesake) = self.scopes[scope].namesake
                && (self.summaries.get(name.index())).is_some_and(|it| it.is_member_somewhere)
            {
                waiting.push(namesake);
            }
            append(&mut waiting, &self.scopes[scope].sees);
            scope = waiting.pop()?;
        }
        None
    }
}
