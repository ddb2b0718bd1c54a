//! PHP's arrays to the engine's types and back, by way of PHP's own JSON functions.

use ext_php_rs::boxed::ZBox;
use ext_php_rs::convert::IntoZvalDyn;
use ext_php_rs::types::{ZendCallable, ZendHashTable, Zval};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::run::parse;

pub fn read<T: DeserializeOwned>(array: &ZendHashTable) -> Result<T> {
    const PRESERVE_ZERO_FRACTION: i64 = 1024;
    let mut argument = Zval::new();
    argument.set_hashtable(array.to_owned());
    let json = call("json_encode", vec![&argument, &PRESERVE_ZERO_FRACTION])?;
    parse(json.str().ok_or_else(|| Error::Option("an argument holds text that is not UTF-8; give ids as hex".into()))?)
}

/// PHP cannot tell an empty map from an empty list.
pub fn read_map<T: DeserializeOwned + Default>(array: Option<&ZendHashTable>) -> Result<T> {
    array.filter(|entries| !entries.is_empty()).map_or_else(|| Ok(T::default()), read)
}

pub fn array(value: &impl Serialize) -> Result<ZBox<ZendHashTable>> {
    Ok(call("json_decode", vec![&json(value)?, &true])?.array().map_or_else(ZendHashTable::new, ToOwned::to_owned))
}

pub fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| Error::Engine(cause.to_string()))
}

fn call(function: &str, arguments: Vec<&dyn IntoZvalDyn>) -> Result<Zval> {
    let result = ZendCallable::try_from_name(function).and_then(|function| function.try_call(arguments));
    result.map_err(|cause| Error::Engine(format!("{function} failed: {cause}")))
}
