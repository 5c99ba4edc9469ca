//! What a class sees: its own jar or folder first, then the other inputs, then the class path.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use elsa::sync::FrozenMap;
use nullrtc_classfile::{NEWEST_KNOWN_VERSION, java_release};
use nullrtc_ir::{ClassDecl, Name, format_name, package_info_of, package_of};
use nullrtc_jar::class_entry;
use nullrtc_passes::DeclarationSource;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::class_path::Library;
use super::{Archive, Form, Input, Store, StoredClass};

const BOOT_CLASSES: [&str; 2] = ["BOOT-INF/classes/", "WEB-INF/classes/"];
const VERSIONS: &str = "META-INF/versions/";
const MODULAR_RELEASES: std::ops::RangeInclusive<u16> = 9..=java_release(NEWEST_KNOWN_VERSION);

/// The package root of an input class.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PackageRoot {
    /// A folder of its input: empty, or like `BOOT-INF/classes/`.
    Inside(Name),
    /// The folder that stands for `package`: the root, unless the class was copied out of its package's folders.
    Around { folder: PathBuf, package: Name },
}

impl PackageRoot {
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
    shared: Arc<SharedRoots<'s>>,
    made: FrozenMap<(PathBuf, PackageRoot), Box<View<'s>>>,
}

pub(crate) struct View<'s> {
    store: &'s Store,
    /// Several for a versioned class, the newest first.
    own: Vec<Root<'s>>,
    nested: Vec<Root<'s>>,
    shared: Arc<SharedRoots<'s>>,
}

/// The inputs and the class path, in order.
struct SharedRoots<'s> {
    all: Vec<Root<'s>>,
    /// Those that hold each class, so that a look-up does not grow with the number of jars.
    holders: FxHashMap<&'s str, SmallVec<[u32; 2]>>,
    /// The folders that were not listed, and may hold any class.
    unlisted: Vec<u32>,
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
        let mut shared = SharedRoots { all: Vec::new(), holders: FxHashMap::default(), unlisted: Vec::new() };
        let mut package_roots = FxHashSet::default();
        for input in &store.inputs {
            match &input.form {
                Form::Class { root } if package_roots.insert(root) => shared.add_unlisted(Root::of(input, root)),
                Form::Class { .. } => {}
                _ => shared.add(
                    Root::of(input, &PackageRoot::Inside("".into())),
                    (0..input.len()).map(|it| input.entry_name(it)),
                ),
            }
        }
        for library in &store.libraries {
            match library {
                Library::Folder(folder) => {
                    shared.add_unlisted(Root::new(Place::Files { folder: folder.clone(), package: "".into() }))
                }
                Library::Jar(archive) => {
                    shared.add(Root::of_archive(archive), (0..archive.jar.len()).map(|it| archive.jar.name(it)))
                }
            }
        }
        Self { store, shared: Arc::new(shared), made: FrozenMap::new() }
    }

    pub(crate) fn of(&self, input: &'s Input, package_root: &PackageRoot) -> &View<'s> {
        let view = || {
            let own = with_older_releases(input, package_root)
                .iter()
                .map(|package_root| Root::of(input, package_root))
                .collect();
            let nested = match &input.form {
                Form::Jar { nested, .. } => nested.iter().map(Root::of_archive).collect(),
                _ => Vec::new(),
            };
            Box::new(View { store: self.store, own, nested, shared: self.shared.clone() })
        };
        self.made.insert_with((input.absolute.clone(), package_root.clone()), view)
    }

    /// Sees the inputs and the class path alike.
    pub(crate) fn outside(&self) -> View<'s> {
        View { store: self.store, own: Vec::new(), nested: Vec::new(), shared: self.shared.clone() }
    }
}

/// A class of `META-INF/versions/11` sees the classes of releases up to 11, and then the base ones.
fn with_older_releases(input: &Input, package_root: &PackageRoot) -> Vec<PackageRoot> {
    let release_of = |entry: &str| class_entry(entry)?.release;
    let PackageRoot::Inside(prefix) = package_root else { return vec![package_root.clone()] };
    let (Some(own), Some((base, _))) = (release_of(&format!("{prefix}A.class")), prefix.rsplit_once(VERSIONS)) else {
        return vec![package_root.clone()];
    };
    let releases: BTreeSet<_> = (0..input.len()).filter_map(|entry| release_of(input.entry_name(entry))).collect();
    let versioned = releases.range(..=own).rev().map(|release| format_name!("{base}{VERSIONS}{release}/"));
    versioned.chain([base.into()]).map(PackageRoot::Inside).collect()
}

impl<'s> View<'s> {
    /// Those that may hold the class `name`, in the order in which they are searched.
    fn roots(&self, name: &str) -> impl Iterator<Item = &Root<'s>> + use<'_, 's> {
        let SharedRoots { all, holders, unlisted } = &*self.shared;
        let mut shared = SmallVec::<[u32; 8]>::from_slice(unlisted);
        shared.extend(holders.get(name).into_iter().flatten().copied());
        shared.sort_unstable();
        self.own.iter().chain(&self.nested).chain(shared.into_iter().map(|index| &all[index as usize]))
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
        match self.roots(&class.name).enumerate().find(|(_, root)| holds(root)) {
            Some((position, root)) if position >= self.own.len() => std::slice::from_ref(root),
            _ => &self.own,
        }
    }
}

impl DeclarationSource for View<'_> {
    fn class(&self, name: &str) -> Option<&ClassDecl> {
        self.first_in(self.roots(name), name)
    }

    fn package_of(&self, class: &ClassDecl) -> Option<&ClassDecl> {
        let (name, around) = (package_info_of(&class.name), self.roots_around(class));
        // Generated or Kotlin classes lie in a folder beside Java's. A jar that shares a package is another library.
        let folders = self.roots(&name).filter(|root| root.is_folder() && around.iter().any(Root::is_folder));
        self.first_in(around.iter().chain(folders), &name)
    }

    fn module_of(&self, class: &ClassDecl) -> Option<&ClassDecl> {
        let (root, module) = self.roots_around(class).iter().find_map(|root| Some((root, root.module(self.store)?)))?;
        // A jar that was merged from several often keeps the descriptor of one of them.
        let is_member =
            root.is_folder() || module.module.as_ref().is_some_and(|module| module.may_hold(package_of(&class.name)));
        is_member.then_some(module)
    }
}

impl<'s> SharedRoots<'s> {
    fn add(&mut self, root: Root<'s>, entries: impl Iterator<Item = &'s str>) {
        for name in entries.filter_map(|entry| entry.strip_suffix(".class")) {
            self.holders.entry(name).or_default().push(self.all.len() as u32);
        }
        self.all.push(root);
    }

    fn add_unlisted(&mut self, root: Root<'s>) {
        self.unlisted.push(self.all.len() as u32);
        self.all.push(root);
    }
}

impl<'s> Root<'s> {
    fn is_folder(&self) -> bool {
        matches!(self.place, Place::Files { .. })
    }

    fn new(place: Place<'s>) -> Self {
        Self { place, module: OnceLock::new() }
    }

    fn of_archive(archive: &'s Archive) -> Self {
        Self::new(Place::Entries { archive, prefix: "".into() })
    }

    fn of(input: &'s Input, package_root: &PackageRoot) -> Self {
        Self::new(match (package_root.clone(), &input.form) {
            (PackageRoot::Around { folder, package }, _) => Place::Files { folder, package },
            (PackageRoot::Inside(prefix), Form::Jar { archive, .. }) => Place::Entries { archive, prefix },
            (PackageRoot::Inside(prefix), _) => {
                Place::Files { folder: input.absolute.join(prefix), package: "".into() }
            }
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
        *self.module.get_or_init(|| match &self.place {
            // Spring Boot moves the classes into a folder, and leaves their descriptor at the top, beside its launcher.
            Place::Entries { archive, prefix } if BOOT_CLASSES.contains(&prefix.as_str()) => {
                at("module-info").or_else(|| StoredClass::Entry(archive, archive.find("module-info")?).look_up(store))
            }
            Place::Entries { archive, prefix } if prefix.is_empty() && is_boot_jar(archive) => None,
            _ => at("module-info").or_else(|| versioned().filter(is_versioned)),
        })
    }
}

fn is_boot_jar(archive: &Archive) -> bool {
    (0..archive.jar.len()).any(|entry| BOOT_CLASSES.iter().any(|folder| archive.jar.name(entry).starts_with(folder)))
}
