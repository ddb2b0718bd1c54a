use ext_php_rs::prelude::*;
use ext_php_rs::zend::ce;

use crate::error::Error;

#[php_class]
#[php(name = "Fujin\\Shuttle\\Native\\EngineException")]
#[php(extends(ce = ce::exception, stub = "\\Exception"))]
#[derive(Default)]
pub struct EngineException;

#[php_class]
#[php(name = "Fujin\\Shuttle\\Native\\OptionException")]
#[php(extends(EngineException))]
#[derive(Default)]
pub struct OptionException;

#[php_class]
#[php(name = "Fujin\\Shuttle\\Native\\FileException")]
#[php(extends(EngineException))]
#[derive(Default)]
pub struct FileException;

#[php_class]
#[php(name = "Fujin\\Shuttle\\Native\\DatabaseException")]
#[php(extends(EngineException))]
#[derive(Default)]
pub struct DatabaseException;

#[php_class]
#[php(name = "Fujin\\Shuttle\\Native\\ReferenceException")]
#[php(extends(EngineException))]
#[derive(Default)]
pub struct ReferenceException;

impl From<Error> for PhpException {
    fn from(error: Error) -> Self {
        // The message travels as a C string.
        let message = error.to_string().replace('\0', "\\0");
        match error {
            Error::Option(_) => Self::from_class::<OptionException>(message),
            Error::File(_) => Self::from_class::<FileException>(message),
            Error::Database(..) => Self::from_class::<DatabaseException>(message),
            Error::Reference(_) => Self::from_class::<ReferenceException>(message),
            Error::Engine(_) | Error::Stopped => Self::from_class::<EngineException>(message),
        }
    }
}
