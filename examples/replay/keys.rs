//! One line of JSON, read key by key so that every fault can name its key.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;

use crate::fault::{Fault, Result};

/// A line's keys and values, in its order.
#[derive(Default)]
pub struct Keys {
    entries: Vec<(String, Value)>,
    /// The key whose value was being read when the JSON broke off.
    unfinished: Option<String>,
}

impl Keys {
    pub fn parse(line: &str) -> Result<Self> {
        let mut keys = Self::default();
        let mut json = serde_json::Deserializer::from_str(line);
        let Err(error) = json.deserialize_map(&mut keys).and_then(|()| json.end()) else { return Ok(keys) };
        let detail = error.to_string().replace("at line 1 column", "at column");
        Err(match keys.unfinished {
            Some(key) => Fault::new(&key, format!("has a value that is not JSON: {detail}")),
            None => Fault::of_line(format!("is not one whole JSON object: {detail}")),
        })
    }

    /// Refuses a key that `op` does not take, and one that is given twice.
    pub fn allow(&self, op: &str, allowed: &[&str]) -> Result<()> {
        for (place, (key, _)) in self.entries.iter().enumerate() {
            if !allowed.contains(&key.as_str()) && !["op", "note", "expect"].contains(&key.as_str()) {
                let takes = if allowed.is_empty() { "none".into() } else { allowed.join(", ") };
                return Err(Fault::new(key, format!("is not a key of `{op}`, which takes {takes}")));
            }
            if self.entries[..place].iter().any(|(earlier, _)| earlier == key) {
                return Err(Fault::new(key, "is given twice"));
            }
        }
        Ok(())
    }

    /// A null counts as absent.
    pub fn get<T: FromJson>(&self, key: &str) -> Result<Option<T>> {
        let entry = self.entries.iter().find(|(name, value)| name == key && !value.is_null());
        entry.map(|(_, value)| T::from_json(value).map_err(|cause| Fault::new(key, cause))).transpose()
    }

    pub fn or<T: FromJson>(&self, key: &str, default: T) -> Result<T> {
        Ok(self.get(key)?.unwrap_or(default))
    }

    pub fn need<T: FromJson>(&self, key: &str) -> Result<T> {
        self.get(key)?.ok_or_else(|| Fault::new(key, "is missing"))
    }
}

impl<'de> Visitor<'de> for &mut Keys {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let value = map.next_value().inspect_err(|_| self.unfinished = Some(key.clone()))?;
            self.entries.push((key, value));
        }
        Ok(())
    }
}

/// The value, or why there is none, as the rest of a sentence that starts with the key.
pub type Reading<T> = std::result::Result<T, String>;

pub trait FromJson: Sized {
    fn from_json(value: &Value) -> Reading<Self>;
}

pub fn must_be(wanted: &str, value: &Value) -> String {
    const SHOWN: usize = 40;
    let text = value.to_string();
    let cut = if text.chars().count() > SHOWN { "..." } else { "" };
    format!("must be {wanted}, but is {text:.SHOWN$}{cut}")
}

pub fn one_of<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Reading<T> {
    choices.iter().find(|(name, _)| value == name).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        must_be(&format!("one of {}", names.join(", ")), value)
    })
}

impl FromJson for bool {
    fn from_json(value: &Value) -> Reading<Self> {
        value.as_bool().ok_or_else(|| must_be("true or false", value))
    }
}

impl FromJson for String {
    fn from_json(value: &Value) -> Reading<Self> {
        value.as_str().map(Self::from).ok_or_else(|| must_be("a string", value))
    }
}

impl FromJson for f32 {
    fn from_json(value: &Value) -> Reading<Self> {
        let number = value.as_f64().ok_or_else(|| must_be("a number", value))? as Self;
        if number.is_finite() { Ok(number) } else { Err(must_be("within the range of a 32-bit float", value)) }
    }
}

pub fn whole_number(value: &Value, most: u32) -> Reading<u32> {
    let number = value.as_f64().filter(|number| number.fract() == 0.0 && (0.0..=most.into()).contains(number));
    number.map(|number| number as u32).ok_or_else(|| must_be(&format!("a whole number from 0 to {most}"), value))
}

impl FromJson for u32 {
    fn from_json(value: &Value) -> Reading<Self> {
        whole_number(value, Self::MAX)
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn from_json(value: &Value) -> Reading<Self> {
        let items = value.as_array().ok_or_else(|| must_be("a list", value))?;
        let read = |(index, item)| T::from_json(item).map_err(|cause| format!("item {index} {cause}"));
        items.iter().enumerate().map(read).collect()
    }
}

impl<T: FromJson, const N: usize> FromJson for [T; N] {
    fn from_json(value: &Value) -> Reading<Self> {
        let items = if value.is_array() { Vec::from_json(value)? } else { Vec::new() };
        items.try_into().map_err(|_| must_be(&format!("a list of {N} numbers"), value))
    }
}
