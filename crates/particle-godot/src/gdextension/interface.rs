//! The functions and structs of `gdextension_interface.h` that are used, as of Godot 4.4.

use std::ffi::{CStr, c_char, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

pub type Pointer = *mut c_void;
pub type GetProcAddress = unsafe extern "C" fn(*const c_char) -> Option<unsafe extern "C" fn()>;
pub type MethodCall = unsafe extern "C" fn(Pointer, Pointer, *const Pointer, i64, Pointer, *mut CallError);

#[derive(Default)]
#[repr(C)]
pub struct CallError {
    pub error: u32,
    argument: i32,
    expected: i32,
}

/// `GDExtensionClassCreationInfo4`.
#[repr(C)]
pub struct ClassInfo {
    pub is_virtual: bool,
    pub is_abstract: bool,
    pub is_exposed: bool,
    pub is_runtime: bool,
    /// The icon, and the callbacks from `set_func` to `unreference_func`.
    pub unused_before: [usize; 12],
    pub create_instance: extern "C" fn(Pointer, bool) -> Pointer,
    pub free_instance: unsafe extern "C" fn(Pointer, Pointer),
    /// From `recreate_instance_func` to `class_userdata`.
    pub unused_after: [usize; 5],
}

#[repr(C)]
pub struct PropertyInfo {
    pub kind: u32,
    pub name: Pointer,
    pub class_name: Pointer,
    pub hint: u32,
    pub hint_string: Pointer,
    pub usage: u32,
}

#[repr(C)]
pub struct MethodInfo {
    pub name: Pointer,
    pub userdata: Pointer,
    pub call: MethodCall,
    pub pointer_call: usize,
    pub flags: u32,
    pub has_return_value: bool,
    pub return_value: *const PropertyInfo,
    pub return_metadata: u32,
    pub argument_count: u32,
    pub arguments: usize,
    pub argument_metadata: usize,
    pub default_argument_count: u32,
    pub default_arguments: usize,
}

macro_rules! interface {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Interface {
            $(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        unsafe fn look_up(get: GetProcAddress) -> Option<Interface> {
            let find = |name: &str| unsafe { get(CStr::from_bytes_with_nul(name.as_bytes()).ok()?.as_ptr()) };
            Some(Interface {$(
                // SAFETY: that is the function's signature in the header.
                $name: unsafe {
                    std::mem::transmute::<unsafe extern "C" fn(), unsafe extern "C" fn($($argument),*) $(-> $result)?>(
                        find(concat!(stringify!($name), "\0"))?,
                    )
                },
            )*})
        }
    };
}

interface! {
    classdb_construct_object2(Pointer) -> Pointer;
    classdb_register_extension_class4(Pointer, Pointer, Pointer, *const ClassInfo);
    classdb_register_extension_class_method(Pointer, Pointer, *const MethodInfo);
    classdb_unregister_extension_class(Pointer, Pointer);
    get_variant_from_type_constructor(u32) -> unsafe extern "C" fn(Pointer, Pointer);
    object_get_instance_binding(Pointer, Pointer, *const [usize; 3]) -> Pointer;
    object_set_instance(Pointer, Pointer, Pointer);
    object_set_instance_binding(Pointer, Pointer, Pointer, *const [usize; 3]);
    packed_byte_array_operator_index(Pointer, i64) -> *mut u8;
    packed_byte_array_operator_index_const(Pointer, i64) -> *const u8;
    print_error(*const c_char, *const c_char, *const c_char, i32, bool);
    string_name_new_with_utf8_chars_and_len(Pointer, *const c_char, i64);
    string_new_with_utf8_chars_and_len2(Pointer, *const c_char, i64) -> i64;
    string_to_utf8_chars(Pointer, *mut c_char, i64) -> i64;
    variant_call(Pointer, Pointer, *const Pointer, i64, Pointer, *mut CallError);
    variant_construct(u32, Pointer, *const Pointer, i32, *mut CallError);
    variant_destroy(Pointer);
    variant_get_ptr_destructor(u32) -> unsafe extern "C" fn(Pointer);
    variant_get_ptr_internal_getter(u32) -> unsafe extern "C" fn(Pointer) -> Pointer;
    variant_get_type(Pointer) -> u32;
}

static INTERFACE: OnceLock<Interface> = OnceLock::new();
static LIBRARY: AtomicPtr<c_void> = AtomicPtr::new(std::ptr::null_mut());

/// Returns whether this Godot has them all.
pub unsafe fn load(get: GetProcAddress, library: Pointer) -> bool {
    LIBRARY.store(library, Ordering::Relaxed);
    // SAFETY: the caller passes Godot's own function.
    unsafe { look_up(get) }.map(|interface| INTERFACE.get_or_init(|| interface)).is_some()
}

pub fn godot() -> &'static Interface {
    INTERFACE.get().expect("Godot calls the entry before anything else")
}

/// What stands for this extension.
pub fn library() -> Pointer {
    LIBRARY.load(Ordering::Relaxed)
}
