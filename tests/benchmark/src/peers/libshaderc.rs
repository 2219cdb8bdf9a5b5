//! A prebuilt libshaderc, loaded at run time. The `shaderc` crate would build its C++.
//!
//! All `unsafe` here is calls into that library, with the signatures of `shaderc.h`.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, ptr, slice};

use libloading::Library;
use shaderc_rs_core::{Language, Optimize, Stage};

use crate::shaders::Shader;

type Handle = *mut c_void;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    unsafe { Library::new(shader_tests::tools::library("libshaderc.so.1")) }
        .expect("libshaderc loads")
});

/// Calls `shaderc_NAME`, which is looked up once.
macro_rules! call {
    ($name:ident($($argument:expr => $ty:ty),*) $(-> $result:ty)?) => {{
        type Function = unsafe extern "C" fn($($ty),*) $(-> $result)?;
        static FUNCTION: LazyLock<Function> = LazyLock::new(|| {
            let name = concat!("shaderc_", stringify!($name));
            *unsafe { LIBRARY.get(name.as_bytes()) }.expect(name)
        });
        unsafe { FUNCTION($($argument),*) }
    }};
}

thread_local! {
    static COMPILER: Handle = call!(compiler_initialize() -> Handle);
}

/// A shader with its options set, so that only compiling is timed.
pub struct Job<'a> {
    shader: &'a Shader,
    name: CString,
    options: Handle,
}

impl<'a> Job<'a> {
    pub fn new(shader: &'a Shader, optimize: Optimize) -> Self {
        let options = call!(compile_options_initialize() -> Handle);
        let language = c_int::from(shader.language == Language::Hlsl);
        let level = match optimize {
            Optimize::Size => 1,
            Optimize::Performance => 2,
            _ => 0,
        };
        let version = 1 << 22 | shader.minor_version << 12;
        call!(compile_options_set_source_language(options => Handle, language => c_int));
        call!(compile_options_set_optimization_level(options => Handle, level => c_int));
        call!(compile_options_set_target_env(options => Handle, 0 => c_int, version => u32));
        call!(compile_options_set_auto_bind_uniforms(options => Handle, true => bool));
        call!(compile_options_set_auto_map_locations(options => Handle, true => bool));
        call!(compile_options_set_include_callbacks(
            options => Handle, resolve => Resolve, release => Release, shader => *const Shader
        ));
        for (name, value) in &shader.flags.defines {
            call!(compile_options_add_macro_definition(
                options => Handle,
                name.as_ptr() => *const u8, name.len() => usize,
                value.as_ptr() => *const u8, value.len() => usize
            ));
        }
        let name = CString::new(shader.path.as_str()).expect("a path has no zero byte");
        Self {
            shader,
            name,
            options,
        }
    }

    pub fn compile(&self) -> Option<Vec<u32>> {
        let (compiler, text) = (COMPILER.with(|compiler| *compiler), &self.shader.text);
        let result = call!(compile_into_spv(
            compiler => Handle,
            text.as_ptr() => *const u8, text.len() => usize,
            kind(self.shader.stage) => c_int,
            self.name.as_ptr() => *const c_char,
            c"main".as_ptr() => *const c_char,
            self.options => Handle
        ) -> Handle);
        let status = call!(result_get_compilation_status(result => Handle) -> c_int);
        let size = call!(result_get_length(result => Handle) -> usize);
        let start = call!(result_get_bytes(result => Handle) -> *const u32);
        let words =
            (status == 0).then(|| unsafe { slice::from_raw_parts(start, size / 4) }.to_vec());
        call!(result_release(result => Handle));
        words
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        call!(compile_options_release(self.options => Handle));
    }
}

fn kind(stage: Stage) -> c_int {
    use shaderc_rs_core::shaderc::ShaderKind as Kind;
    let kind = match stage {
        Stage::Vertex => Kind::Vertex,
        Stage::TessControl => Kind::TessControl,
        Stage::TessEvaluation => Kind::TessEvaluation,
        Stage::Geometry => Kind::Geometry,
        Stage::Fragment => Kind::Fragment,
        Stage::Compute => Kind::Compute,
        Stage::Task => Kind::Task,
        Stage::Mesh => Kind::Mesh,
        Stage::RayGeneration => Kind::RayGeneration,
        Stage::AnyHit => Kind::AnyHit,
        Stage::ClosestHit => Kind::ClosestHit,
        Stage::Miss => Kind::Miss,
        Stage::Intersection => Kind::Intersection,
        Stage::Callable => Kind::Callable,
        _ => Kind::InferFromSource,
    };
    kind as c_int
}

/// `shaderc_include_result`, followed by what it points into. An empty name means failure.
#[repr(C)]
struct Included {
    name: *const u8,
    name_length: usize,
    text: *const u8,
    text_length: usize,
    user_data: Handle,
    owned: (String, Vec<u8>),
}

type Resolve = unsafe extern "C" fn(
    *const Shader,
    *const c_char,
    c_int,
    *const c_char,
    usize,
) -> *mut Included;
type Release = unsafe extern "C" fn(*const Shader, *mut Included);

unsafe extern "C" fn resolve(
    shader: *const Shader,
    name: *const c_char,
    _form: c_int,
    from: *const c_char,
    _depth: usize,
) -> *mut Included {
    let [name, from] = [name, from].map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
    let folders = unsafe { &(*shader).flags.includes }
        .iter()
        .map(AsRef::as_ref);
    let found = Path::new(&*from)
        .parent()
        .into_iter()
        .chain(folders)
        .find_map(|folder| {
            let path = folder.join(&*name);
            Some((path.to_str()?.to_owned(), fs::read(path).ok()?))
        });
    let (name, text) = found.unwrap_or_default();
    Box::into_raw(Box::new(Included {
        name: name.as_ptr(),
        name_length: name.len(),
        text: text.as_ptr(),
        text_length: text.len(),
        user_data: ptr::null_mut(),
        owned: (name, text),
    }))
}

unsafe extern "C" fn release(_: *const Shader, included: *mut Included) {
    drop(unsafe { Box::from_raw(included) });
}
