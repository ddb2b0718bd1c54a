use std::time::Duration;

use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;

use super::arrays::json;
use crate::run::{self, Request};

#[php_class]
#[php(name = "Fujin\\Shuttle\\Native\\Run", flags = ClassFlags::Final)]
pub struct Run(run::Run);

#[php_impl]
impl Run {
    pub fn start(request: &str) -> PhpResult<Run> {
        Ok(Self(run::Run::start(Request::from_json(request)?)?))
    }

    pub fn poll(&self, milliseconds: u32) -> PhpResult<String> {
        Ok(json(&self.0.poll(Duration::from_millis(milliseconds.into())))?)
    }

    pub fn answer(&self, id: u32, answer: String) {
        self.0.answer(id, answer);
    }

    pub fn stop(&self) {
        self.0.stop();
    }

    pub fn report(&mut self) -> PhpResult<String> {
        Ok(json(&self.0.report()?)?)
    }
}
