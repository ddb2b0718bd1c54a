use ext_php_rs::boxed::ZBox;
use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;
use ext_php_rs::types::ZendHashTable;

use super::arrays::{array, read_map};
use super::depot::Depot;
use crate::seam::OpenResolver;

#[php_class]
#[php(name = "Fujin\\Shuttle\\Native\\Resolver", flags = ClassFlags::Final)]
pub struct Resolver(OpenResolver);

#[php_impl]
impl Resolver {
    pub fn open(
        depot: &Depot,
        options: Option<&ZendHashTable>,
        shop: Option<&ZendHashTable>,
        owner: Option<String>,
    ) -> PhpResult<Resolver> {
        Ok(Self(OpenResolver::open(depot.0.clone(), read_map(options)?, &read_map(shop)?, owner)?))
    }

    pub fn find(&mut self, kind: &str, name: &str) -> PhpResult<Option<String>> {
        Ok(self.0.find(kind, name)?.map(Into::into))
    }

    pub fn resolve(&mut self, kind: &str, name: &str) -> PhpResult<String> {
        Ok(self.0.resolve(kind, name)?.into())
    }

    pub fn products(&self, numbers: Vec<String>) -> PhpResult<ZBox<ZendHashTable>> {
        Ok(array(&std::collections::BTreeMap::from_iter(self.0.products(numbers)?))?)
    }
}
