use ext_php_rs::boxed::ZBox;
use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;
use ext_php_rs::types::ZendHashTable;

use super::arrays::{array, read, read_map};
use crate::catalog::Id;
use crate::seam::OpenDepot;

#[php_class]
#[php(name = "Fujin\\Shuttle\\Native\\Depot", flags = ClassFlags::Final)]
pub struct Depot(pub OpenDepot);

#[php_impl]
impl Depot {
    pub fn connect(connection: &ZendHashTable) -> PhpResult<Depot> {
        Ok(Self(OpenDepot::connect(&read(connection)?)?))
    }

    pub fn new_id() -> String {
        Id::generate().to_string()
    }

    pub fn columns(&self, table: &str) -> PhpResult<Vec<String>> {
        Ok(self.0.columns(table)?)
    }

    pub fn select(
        &self,
        table: &str,
        columns: Vec<String>,
        filter: Option<&ZendHashTable>,
    ) -> PhpResult<ZBox<ZendHashTable>> {
        Ok(array(&self.0.select(table, &columns, &read_map(filter)?)?)?)
    }

    pub fn write(&self, writes: &ZendHashTable) -> PhpResult<()> {
        Ok(self.0.write(read(writes)?)?)
    }
}
