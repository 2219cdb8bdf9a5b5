//! The chained setters, one for each option.

use super::*;

/// Writes the setter of a row, as its type asks.
macro_rules! setter {
    ($(#[$help:meta])+ $field:ident: $ty:ty as $name:literal) => {};
    ($(#[$help:meta])+ $field:ident: Option<Slot>) => {
        $(#[$help])+
        pub fn $field(mut self, set: u32, binding: u32) -> Self {
            self.$field = Some(Slot { set, binding });
            self
        }
    };
    ($(#[$help:meta])+ $field:ident: Option<String>) => {
        $(#[$help])+
        pub fn $field(mut self, text: impl Into<String>) -> Self {
            self.$field = Some(text.into());
            self
        }
    };
    ($(#[$help:meta])+ $field:ident: Option<$ty:ty>) => {
        $(#[$help])+
        pub fn $field(mut self, value: $ty) -> Self {
            self.$field = Some(value);
            self
        }
    };
    ($(#[$help:meta])+ $field:ident: $ty:ty) => {
        $(#[$help])+
        pub fn $field(mut self, value: $ty) -> Self {
            self.$field = value;
            self
        }
    };
}

macro_rules! setters {
    ($($(#[$help:meta])+ $field:ident: $ty:ident $(<$of:tt>)? $(as $name:literal)? = $flags:tt;)+) => {
        $(setter!($(#[$help])+ $field: $ty $(<$of>)? $(as $name)?);)+
    };
}

impl Options {
    compiler_options!(setters);

    /// Adds debug information: lines for `true`, and more for [`Debugging::Full`].
    pub fn debug(mut self, level: impl Into<Debugging>) -> Self {
        self.debug = level.into();
        self
    }

    /// Defines a macro, in place of an earlier one of that name.
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        let name = name.into();
        self.defines.retain(|(earlier, _)| *earlier != name);
        self.defines.push((name, value.into()));
        self
    }

    /// Adds a folder in which `#include` looks, after those added before.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.include_folders.push(folder.into());
        self
    }

    /// Sets the level of a lint, such as `unused_variable`, or of a group, over what was set before.
    pub fn lint(mut self, name: impl Into<String>, level: Warnings) -> Self {
        self.lints.push((name.into(), level));
        self
    }

    /// Adds `amount` to the bindings of one kind of HLSL register, in one space or, with `None`,
    /// in all. It replaces an earlier shift of the same registers.
    pub fn shift(mut self, kind: RegisterKind, space: Option<u32>, amount: u32) -> Self {
        let shift = Shift {
            kind,
            space,
            amount,
        };
        shift.add_to(&mut self.shifts);
        self
    }
}
