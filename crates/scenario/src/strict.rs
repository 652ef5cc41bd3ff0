//! Reads values from JSON so that a repeated key, or a value of no kind that we know, is named.

use std::fmt;

use sandtable_words::quoted;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use crate::{Value, Values};

pub(crate) fn repeated<E: de::Error>(key: &str) -> E {
    E::custom(format!("{} is given twice.", quoted(key)))
}

pub(crate) fn value_of<'de, A: MapAccess<'de>>(key: &str, map: &mut A) -> Result<Value, A::Error> {
    Value::deserialize(map.next_value::<serde_json::Value>()?).map_err(|_| {
        de::Error::custom(format!("{} must be a number, a text, true or false.", quoted(key)))
    })
}

pub(crate) fn values<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Values, D::Error> {
    Ok(FileValues::deserialize(deserializer)?.0)
}

pub(crate) struct FileValues(pub(crate) Values);

impl<'de> Deserialize<'de> for FileValues {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FileValues(Values::new()))
    }
}

impl<'de> Visitor<'de> for FileValues {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("“values” in braces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.0.insert(key.clone(), value_of(&key, &mut map)?).is_some() {
                return Err(repeated(&key));
            }
        }
        Ok(self)
    }
}
