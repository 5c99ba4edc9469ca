//! Reads a map and refuses a repeated key, whose first entry would otherwise vanish with its checks.

use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use nullrtc_ir::Name;
use serde::Serialize;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

#[derive(Serialize)]
pub(crate) struct UniqueMap<V>(pub IndexMap<Name, V>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for UniqueMap<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

struct Entries<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
    type Value = UniqueMap<V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut map = IndexMap::new();
        while let Some(key) = entries.next_key::<Name>()? {
            if map.contains_key(&key) {
                return Err(A::Error::custom(format_args!("{key:?} is listed twice")));
            }
            map.insert(key, entries.next_value()?);
        }
        Ok(UniqueMap(map))
    }
}
