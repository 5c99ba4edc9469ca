//! What a class sees: its own jar or folder first, then the other inputs, then the class path.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use elsa::sync::FrozenMap;
use nullrtc_classfile::{NEWEST_KNOWN_VERSION, java_release};
use nullrtc_ir::{ClassDecl, Name, format_name, package_info_of, package_of};
use nullrtc_jar::class_entry;
use nullrtc_passes::DeclarationSource;

use super::class_path::Library;
use super::{Archive, Form, Input, Store, StoredClass};

const VERSIONS: &str = "META-INF/versions/";
const MODULAR_RELEASES: std::ops::RangeInclusive<u16> = 9..=java_release(NEWEST_KNOWN_VERSION);

/// The package root of an input class.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Home {
    /// A folder of its input: empty, or like `BOOT-INF/classes/`.
    Inside(Name),
    /// The folder that stands for `package`: the root, unless the class was copied out of its package's folders.
    Around { folder: PathBuf, package: Name },
}

impl Home {
    pub(super) fn of_file(path: &Path, class: &str) -> Self {
        let (folder, package) = (path.parent().unwrap_or(path), package_of(class));
        let depth = Path::new(package).components().count();
        match folder.ancestors().nth(depth).filter(|_| folder.ends_with(package)) {
            Some(root) => Self::Around { folder: root.into(), package: Name::default() },
            None => Self::Around { folder: folder.into(), package: format_name!("{package}/") },
        }
    }
}

pub(crate) struct Views<'s> {
    store: &'s Store,
    shared: Arc<[Root<'s>]>,
    made: FrozenMap<(PathBuf, Home), Box<View<'s>>>,
}

pub(crate) struct View<'s> {
    store: &'s Store,
    /// Several for a versioned class, the newest first.
    own: Vec<Root<'s>>,
    nested: Vec<Root<'s>>,
    shared: Arc<[Root<'s>]>,
}

struct Root<'s> {
    place: Place<'s>,
    module: OnceLock<Option<&'s ClassDecl>>,
}

enum Place<'s> {
    Entries { archive: &'s Archive, prefix: Name },
    Files { folder: PathBuf, package: Name },
}

impl<'s> Views<'s> {
    pub(crate) fn new(store: &'s Store) -> Self {
        let mut homes = rustc_hash::FxHashSet::default();
        let inputs = store.inputs.iter().filter_map(|input| match &input.form {
            Form::Class { home } => homes.insert(home).then(|| Root::of(input, home)),
            _ => Some(Root::of(input, &Home::Inside("".into()))),
        });
        let libraries = store.libraries.iter().map(|library| match library {
            Library::Folder(folder) => Root::new(Place::Files { folder: folder.clone(), package: "".into() }),
            Library::Jar(archive) => Root::of_archive(archive),
        });
        Self { store, shared: inputs.chain(libraries).collect(), made: FrozenMap::new() }
    }

    pub(crate) fn of(&self, input: &'s Input, home: &Home) -> &View<'s> {
        let view = || {
            let own = with_older_releases(input, home).iter().map(|home| Root::of(input, home)).collect();
            let nested = match &input.form {
                Form::Jar { nested, .. } => nested.iter().map(Root::of_archive).collect(),
                _ => Vec::new(),
            };
            Box::new(View { store: self.store, own, nested, shared: self.shared.clone() })
        };
        self.made.insert_with((input.absolute.clone(), home.clone()), view)
    }

    /// Sees the inputs and the class path alike.
    pub(crate) fn outside(&self) -> View<'s> {
        View { store: self.store, own: Vec::new(), nested: Vec::new(), shared: self.shared.clone() }
    }
}

/// A class of `META-INF/versions/11` sees the classes of releases up to 11, and then the base ones.
fn with_older_releases(input: &Input, home: &Home) -> Vec<Home> {
    let release_of = |entry: &str| class_entry(entry)?.release;
    let Home::Inside(prefix) = home else { return vec![home.clone()] };
    let (Some(own), Some((base, _))) = (release_of(&format!("{prefix}A.class")), prefix.rsplit_once(VERSIONS)) else {
        return vec![home.clone()];
    };
    let releases: BTreeSet<_> = (0..input.len()).filter_map(|entry| release_of(input.entry_name(entry))).collect();
    let versioned = releases.range(..=own).rev().map(|release| format_name!("{base}{VERSIONS}{release}/"));
    versioned.chain([base.into()]).map(Home::Inside).collect()
}

impl<'s> View<'s> {
    fn roots(&self) -> impl Iterator<Item = &Root<'s>> {
        self.own.iter().chain(&self.nested).chain(&*self.shared)
    }

    fn first_in<'r>(&self, roots: impl IntoIterator<Item = &'r Root<'s>>, name: &str) -> Option<&'s ClassDecl>
    where
        's: 'r,
    {
        let mut found = roots.into_iter().filter_map(|root| root.find(self.store, name)?.look_up(self.store));
        // A file system may ignore case, and a file may hold another class than its path says.
        found.find(|decl| decl.name == name)
    }

    fn roots_around(&self, class: &ClassDecl) -> &[Root<'s>] {
        let holds = |root: &Root<'s>| root.find(self.store, &class.name).is_some_and(|stored| stored.gave(class));
        match self.roots().enumerate().find(|(_, root)| holds(root)) {
            Some((position, root)) if position >= self.own.len() => std::slice::from_ref(root),
            _ => &self.own,
        }
    }
}

impl DeclarationSource for View<'_> {
    fn class(&self, name: &str) -> Option<&ClassDecl> {
        self.first_in(self.roots(), name)
    }

    fn package_of(&self, class: &ClassDecl) -> Option<&ClassDecl> {
        self.first_in(self.roots_around(class).iter().chain(self.roots()), &package_info_of(&class.name))
    }

    fn module_of(&self, class: &ClassDecl) -> Option<&ClassDecl> {
        let (root, module) = self.roots_around(class).iter().find_map(|root| Some((root, root.module(self.store)?)))?;
        // A jar that was merged from several often keeps the descriptor of one of them.
        let is_member = matches!(root.place, Place::Files { .. })
            || module.module.as_ref().is_some_and(|module| module.may_hold(package_of(&class.name)));
        is_member.then_some(module)
    }
}

impl<'s> Root<'s> {
    fn new(place: Place<'s>) -> Self {
        Self { place, module: OnceLock::new() }
    }

    fn of_archive(archive: &'s Archive) -> Self {
        Self::new(Place::Entries { archive, prefix: "".into() })
    }

    fn of(input: &'s Input, home: &Home) -> Self {
        Self::new(match (home.clone(), &input.form) {
            (Home::Around { folder, package }, _) => Place::Files { folder, package },
            (Home::Inside(prefix), Form::Jar { archive, .. }) => Place::Entries { archive, prefix },
            (Home::Inside(prefix), _) => Place::Files { folder: input.absolute.join(prefix), package: "".into() },
        })
    }

    fn find(&self, store: &'s Store, name: &str) -> Option<StoredClass<'s>> {
        match &self.place {
            Place::Entries { archive, prefix } => {
                let entry =
                    if prefix.is_empty() { archive.find(name) } else { archive.find(&format!("{prefix}{name}")) };
                Some(StoredClass::Entry(archive, entry?))
            }
            Place::Files { folder, package } => {
                let file = PathBuf::from(format!("{}.class", name.strip_prefix(package.as_str())?));
                // The name comes from a class file, and must not lead out of the folder.
                file.components()
                    .all(|step| matches!(step, Component::Normal(_)))
                    .then(|| store.file(folder.join(file)))
            }
        }
    }

    /// A library that still runs on Java 8 keeps its descriptor among the versioned classes.
    fn module(&self, store: &'s Store) -> Option<&'s ClassDecl> {
        let at = |path: &str| self.find(store, path)?.look_up(store);
        let is_versioned = |_: &&ClassDecl| match self.place {
            Place::Entries { archive, .. } => archive.jar.is_multi_release().unwrap_or(false),
            Place::Files { .. } => true,
        };
        let versioned = || MODULAR_RELEASES.into_iter().find_map(|n| at(&format!("{VERSIONS}{n}/module-info")));
        *self.module.get_or_init(|| at("module-info").or_else(|| versioned().filter(is_versioned)))
    }
}
