//! DXC's `libdxcompiler`, loaded at run time from `$DXC_LIBRARY`.
//!
//! All `unsafe` here is calls into that library, through the method tables of `dxcapi.h`.

use std::ffi::c_void;
use std::sync::LazyLock;
use std::{env, mem, ptr, slice};

use libc::wchar_t;
use libloading::Library;
use shaderc_rs_core::{Optimize, Stage};

use crate::shaders::Shader;

#[repr(C)]
struct Guid(u32, u16, u16, [u8; 8]);

const fn guid(number: u128) -> Guid {
    let last = (number as u64).to_be_bytes();
    Guid(
        (number >> 96) as u32,
        (number >> 80) as u16,
        (number >> 64) as u16,
        last,
    )
}

static COMPILER: Guid = guid(0x73e22d93_e6ce_47f3_b5bf_f0664f39c1b0);
static UTILS: Guid = guid(0x6245d6af_66e0_48fd_80b4_4d271796748c);
static I_COMPILER_3: Guid = guid(0x228b4687_5a6a_4730_900c_9702b2203f54);
static I_UTILS: Guid = guid(0x4605c4cb_2019_492a_ada4_65f20bb7d67f);
static I_RESULT: Guid = guid(0x58346cda_dde7_4497_9461_6f87af5e0659);

// Places in the method tables.
const RELEASE: usize = 2;
const COMPILE: usize = 3;
const CREATE_DEFAULT_INCLUDE_HANDLER: usize = 9;
const GET_STATUS: usize = 3;
const GET_RESULT: usize = 4;
const GET_BUFFER_POINTER: usize = 3;
const GET_BUFFER_SIZE: usize = 4;

/// A reference to a COM object, or null.
#[repr(transparent)]
struct Object(*const *const *const c_void);

macro_rules! call {
    ($object:expr, $method:ident($($argument:expr => $ty:ty),*) -> $result:ty) => {{
        type Method = unsafe extern "C" fn(*const c_void, $($ty),*) -> $result;
        let object = $object.0;
        let method = unsafe { mem::transmute::<*const c_void, Method>(*(*object).add($method)) };
        unsafe { method(object.cast(), $($argument),*) }
    }};
}

impl Object {
    const NULL: Self = Self(ptr::null());

    fn create(class: &Guid, interface: &Guid) -> Self {
        static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
            let path = env::var_os("DXC_LIBRARY").expect("DXC_LIBRARY names libdxcompiler.so");
            // DXC converts its arguments by the locale.
            unsafe { libc::setlocale(libc::LC_CTYPE, c"C.UTF-8".as_ptr()) };
            unsafe { Library::new(path) }.expect("DXC loads")
        });
        type Create = unsafe extern "C" fn(&Guid, &Guid, &mut Object) -> i32;
        let create = unsafe { LIBRARY.get::<Create>(b"DxcCreateInstance") }.expect("it is DXC");
        let mut object = Self::NULL;
        assert_eq!(unsafe { create(class, interface, &mut object) }, 0);
        object
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        if !self.0.is_null() {
            call!(self, RELEASE() -> u32);
        }
    }
}

#[repr(C)]
struct Buffer {
    text: *const u8,
    length: usize,
    code_page: u32,
}

/// A shader with its arguments and a compiler made, so that only compiling is timed.
pub struct Job<'a> {
    text: &'a str,
    arguments: Vec<Vec<wchar_t>>,
    compiler: Object,
    includer: Object,
}

impl<'a> Job<'a> {
    pub fn new(shader: &'a Shader, optimize: Optimize) -> Self {
        let wide = |text: String| text.chars().chain(['\0']).map(|it| it as wchar_t).collect();
        let (utils, mut includer) = (Object::create(&UTILS, &I_UTILS), Object::NULL);
        call!(utils, CREATE_DEFAULT_INCLUDE_HANDLER(&mut includer => &mut Object) -> i32);
        Self {
            text: &shader.text,
            arguments: arguments(shader, optimize).into_iter().map(wide).collect(),
            compiler: Object::create(&COMPILER, &I_COMPILER_3),
            includer,
        }
    }

    pub fn compile(&self) -> Option<Vec<u32>> {
        const UTF_8: u32 = 65001;
        let source = Buffer {
            text: self.text.as_ptr(),
            length: self.text.len(),
            code_page: UTF_8,
        };
        let arguments: Vec<_> = self.arguments.iter().map(|it| it.as_ptr()).collect();
        let (mut result, mut module, mut status) = (Object::NULL, Object::NULL, -1);
        let failure = call!(self.compiler, COMPILE(
            &source => &Buffer,
            arguments.as_ptr() => *const *const wchar_t, arguments.len() as u32 => u32,
            self.includer.0.cast() => *const c_void,
            &I_RESULT => &Guid, &mut result => &mut Object
        ) -> i32);
        if failure < 0
            || call!(result, GET_STATUS(&mut status => &mut i32) -> i32) < 0
            || status < 0
        {
            return None;
        }
        call!(result, GET_RESULT(&mut module => &mut Object) -> i32);
        let start = call!(module, GET_BUFFER_POINTER() -> *const u8);
        let size = call!(module, GET_BUFFER_SIZE() -> usize);
        Some(shader_tests::tools::words(unsafe {
            slice::from_raw_parts(start, size)
        }))
    }
}

fn arguments(shader: &Shader, optimize: Optimize) -> Vec<String> {
    let profile = match shader.stage {
        Stage::Vertex => "vs",
        Stage::TessControl => "hs",
        Stage::TessEvaluation => "ds",
        Stage::Geometry => "gs",
        Stage::Fragment => "ps",
        Stage::Compute => "cs",
        Stage::Task => "as",
        Stage::Mesh => "ms",
        _ => "lib",
    };
    let level = if optimize == Optimize::None {
        "-O0"
    } else {
        "-O3"
    };
    // `-Vd` spares it `spirv-val`, which we do not run either.
    let mut all =
        Vec::from([&shader.path, "-spirv", "-Vd", "-no-warnings", level].map(String::from));
    all.push(format!("-T{profile}_6_7"));
    all.push(format!(
        "-fspv-target-env=vulkan1.{}",
        shader.minor_version.max(2)
    ));
    let flags = &shader.flags;
    all.extend(
        flags
            .defines
            .iter()
            .map(|(name, value)| format!("-D{name}={value}")),
    );
    all.extend(
        flags
            .includes
            .iter()
            .map(|folder| format!("-I{}", folder.display())),
    );
    if flags.is_202x {
        all.extend(["-HV", "202x"].map(String::from));
    }
    all.extend(flags.has_16_bits.then(|| "-enable-16bit-types".to_owned()));
    all
}
