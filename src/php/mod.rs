//! The extension's classes. They only convert; `stubs/fujin_shuttle.php` documents them.

mod exception;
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
        .class::<run::Run>()
}
