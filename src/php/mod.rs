//! The extension's classes. They only convert; `stubs/fujin_shuttle.php` documents them.

mod arrays;
mod data_types;
mod depot;
mod exception;
mod resolver;
mod run;

use ext_php_rs::prelude::*;

#[php_module]
pub fn module(module: ModuleBuilder) -> ModuleBuilder {
    module
        .name("fujin_shuttle")
        .class::<exception::EngineException>()
        .class::<exception::OptionException>()
        .class::<exception::FileException>()
        .class::<exception::DatabaseException>()
        .class::<exception::ReferenceException>()
        .class::<run::Run>()
        .class::<data_types::DataTypes>()
        .class::<depot::Depot>()
        .class::<resolver::Resolver>()
}
