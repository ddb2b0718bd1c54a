use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;
use ext_php_rs::types::ZendHashTable;

use super::arrays::read;
use crate::deputy::{Agent, PluginType};
use crate::run::{Inspection, parse};

#[php_class]
#[php(name = "Fujin\\Shuttle\\Native\\DataTypes", flags = ClassFlags::Final)]
pub struct DataTypes;

#[php_impl]
impl DataTypes {
    pub fn names() -> Vec<&'static str> {
        Agent::names()
    }

    pub fn inspect(request: &str) -> PhpResult<String> {
        Ok(parse::<Inspection>(request)?.run()?.to_string())
    }

    pub fn template(name: &str, example: bool, fields: Option<&ZendHashTable>) -> PhpResult<String> {
        let fields = fields.map(read).transpose()?;
        Ok(Agent::of(name, fields.map(|fields| PluginType { fields }).as_ref())?.template(example)?)
    }
}
