//! Makes a Rust type a class that extends `RefCounted`.

use super::interface::{CallError, ClassInfo, MethodInfo, Pointer, PropertyInfo, godot, library};
use super::variant::{Arguments, Text, Variant, kind};
use std::any::Any;
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

const METHOD_FLAG_NORMAL_AND_VARARG: u32 = 1 | 16;
const PROPERTY_USAGE_NIL_IS_VARIANT: u32 = 1 << 17;

/// An error is logged, and the call gives null.
pub type Method<T> = fn(&mut T, &mut Arguments) -> Result<Variant, String>;

pub trait Class: Any + Default + Send {
    const NAME: &str;
    const METHODS: &[(&str, Method<Self>)];
}

/// What Godot holds for each object of ours.
struct Instance(Mutex<Box<dyn Any + Send>>);

impl Instance {
    fn with<T: Class, R>(&self, body: impl FnOnce(&mut T) -> Result<R, String>) -> Result<R, String> {
        let mut held = self.0.try_lock().map_err(|_| format!("a {} is in use, or has failed before", T::NAME))?;
        body(held.downcast_mut().ok_or_else(|| format!("an object is not a {}", T::NAME))?)
    }
}

impl Variant {
    /// Runs `body` on the object of ours that it holds.
    pub fn with<T: Class, R>(&self, body: impl FnOnce(&mut T) -> Result<R, String>) -> Result<R, String> {
        // SAFETY: the variant holds a counted reference, and only `create` gives objects a binding under our token.
        let instance = self.contents(kind::OBJECT).and_then(|object| unsafe {
            let object = Some(object.cast::<Pointer>().read()).filter(|object| !object.is_null())?;
            (godot().object_get_instance_binding)(object, library(), std::ptr::null()).cast::<Instance>().as_ref()
        });
        instance.ok_or_else(|| format!("an argument is not a {}", T::NAME))?.with(body)
    }
}

extern "C" fn create<T: Class>(_: Pointer, _: bool) -> Pointer {
    let instance = Box::into_raw(Box::new(Instance(Mutex::new(Box::new(T::default()))))).cast();
    // SAFETY: Godot owns the instance from here, and hands it to `free`.
    unsafe {
        let object = (godot().classdb_construct_object2)(Text::name("RefCounted").pointer());
        (godot().object_set_instance)(object, Text::name(T::NAME).pointer(), instance);
        (godot().object_set_instance_binding)(object, library(), instance, &[0; 3]);
        object
    }
}

unsafe extern "C" fn free(_: Pointer, instance: Pointer) {
    // SAFETY: `create` made it.
    drop(unsafe { Box::from_raw(instance.cast::<Instance>()) });
}

unsafe extern "C" fn call<T: Class>(
    index: Pointer,
    instance: Pointer,
    arguments: *const Pointer,
    count: i64,
    result: Pointer,
    _: *mut CallError,
) {
    // SAFETY: Godot passes one of our instances, that many variants, and a null one for the result.
    let (instance, result) = unsafe { (&*instance.cast::<Instance>(), &mut *result.cast::<Variant>()) };
    let arguments =
        if count > 0 { unsafe { std::slice::from_raw_parts(arguments.cast(), count as usize) } } else { &[] };
    let (_, method) = T::METHODS[index.addr()];
    let run = || instance.with(|this| method(this, &mut Arguments(arguments.iter())));
    match catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| Err("the addon failed; please report it".into())) {
        Ok(value) => *result = value,
        Err(message) => report(&message),
    }
}

fn report(message: &str) {
    let message = CString::new(message.replace('\0', " ")).unwrap_or_default();
    // SAFETY: each text ends in a NUL.
    unsafe { (godot().print_error)(message.as_ptr(), c"".as_ptr(), c"particle_fx".as_ptr(), 0, true) }
}

pub fn register<T: Class>() {
    let class = ClassInfo {
        is_virtual: false,
        is_abstract: false,
        is_exposed: true,
        is_runtime: false,
        unused_before: [0; 12],
        create_instance: create::<T>,
        free_instance: free,
        unused_after: [0; 5],
    };
    let (name, parent) = (Text::name(T::NAME), Text::name("RefCounted"));
    // SAFETY: Godot copies all that these calls are given.
    unsafe { (godot().classdb_register_extension_class4)(library(), name.pointer(), parent.pointer(), &class) };
    let (no_name, no_hint) = (Text::name(""), Text::string(""));
    let any_value = PropertyInfo {
        kind: kind::NIL,
        name: no_name.pointer(),
        class_name: no_name.pointer(),
        hint: 0,
        hint_string: no_hint.pointer(),
        usage: PROPERTY_USAGE_NIL_IS_VARIANT,
    };
    for (index, (method_name, _)) in T::METHODS.iter().enumerate() {
        let method_name = Text::name(method_name);
        let method = MethodInfo {
            name: method_name.pointer(),
            userdata: std::ptr::without_provenance_mut(index),
            call: call::<T>,
            // One that takes any arguments is only ever called with variants.
            pointer_call: 0,
            flags: METHOD_FLAG_NORMAL_AND_VARARG,
            has_return_value: true,
            return_value: &any_value,
            return_metadata: 0,
            argument_count: 0,
            arguments: 0,
            argument_metadata: 0,
            default_argument_count: 0,
            default_arguments: 0,
        };
        unsafe { (godot().classdb_register_extension_class_method)(library(), name.pointer(), &method) };
    }
}

pub fn unregister<T: Class>() {
    // SAFETY: it was registered.
    unsafe { (godot().classdb_unregister_extension_class)(library(), Text::name(T::NAME).pointer()) }
}
