//! `particle-mesh` behind a C ABI, for `web/runtime`, whose tests cover it. The ABI is private to that package.
//!
//! It is a module of its own, so that only a game with a mesh file downloads it. JavaScript makes an instance for each
//! effect, and drops the instance whole.

// Only for `no_mangle`: no function here dereferences a raw pointer.
#![allow(unsafe_code)]

use particle_mesh::{Error, MeshFile, PictureFormat, Reader, Unavailable};
use serde_json::{Value, json};
use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

type Reading = Pin<Box<dyn Future<Output = (Reader, Result<MeshFile, Error>)>>>;

/// A request for a file, and then its answer.
#[derive(Default)]
struct Exchange {
    request: Cell<Value>,
    answer: Cell<Option<Result<Vec<u8>, Unavailable>>>,
}

/// The meshes of one effect.
#[derive(Default)]
pub struct Session {
    /// `reading` has it while there is one.
    reader: Reader,
    reading: Option<Reading>,
    exchange: Rc<Exchange>,
    input: Vec<u8>,
    /// The first is JSON, which says what the rest are.
    outputs: Vec<Vec<u8>>,
}

impl Session {
    fn take_text(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.input)).into()
    }

    /// Reads on until the mesh is done or a file is wanted.
    fn advance(&mut self) {
        let Some(reading) = &mut self.reading else { return };
        let Poll::Ready((reader, result)) = reading.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            self.outputs = vec![self.exchange.request.take().to_string().into()];
            return;
        };
        self.reader = reader;
        self.reading = None;
        self.outputs = match result {
            Ok(file) => outputs(&file),
            Err(error) => vec![json!({"error": error.to_string()}).to_string().into()],
        };
    }
}

/// The JSON, the vertices, the indices, and then each picture.
fn outputs(MeshFile { mesh, pictures, warnings, .. }: &MeshFile) -> Vec<Vec<u8>> {
    let parts = mesh.parts().iter().map(|part| json!([part.triangles.start, part.triangles.len(), part.texture]));
    let headers = pictures.iter().map(|picture| {
        let picture = picture.as_ref()?;
        let media_type = if picture.format == PictureFormat::Png { "image/png" } else { "image/jpeg" };
        Some(json!({"id": Arc::as_ptr(picture).addr(), "type": media_type, "isOpaque": picture.is_opaque}))
    });
    let header = json!({"parts": Value::from_iter(parts), "pictures": Value::from_iter(headers), "warnings": warnings});
    let geometry = [bytemuck::cast_slice(mesh.vertices()).to_vec(), bytemuck::cast_slice(mesh.triangles()).to_vec()];
    let files = pictures.iter().map(|picture| picture.as_ref().map_or(Vec::new(), |picture| picture.bytes.clone()));
    [header.to_string().into()].into_iter().chain(geometry).chain(files).collect()
}

/// Makes the session, which is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn session_new() -> Box<Session> {
    Box::default()
}

/// Makes room for the bytes that the next call reads.
#[unsafe(no_mangle)]
pub extern "C" fn session_input(session: &mut Session, length: usize) -> *mut u8 {
    session.outputs.clear();
    session.input = vec![0; length];
    session.input.as_mut_ptr()
}

/// The address of one of the last call's outputs.
#[unsafe(no_mangle)]
pub extern "C" fn output_address(session: &Session, index: usize) -> *const u8 {
    session.outputs[index].as_ptr()
}

/// Its length.
#[unsafe(no_mangle)]
pub extern "C" fn output_length(session: &Session, index: usize) -> usize {
    session.outputs[index].len()
}

/// Starts on the mesh whose name is the input. The output is `{path, mostBytes}` if a file is wanted, `{error}`, or the
/// mesh.
#[unsafe(no_mangle)]
pub extern "C" fn mesh_start(session: &mut Session) {
    let name = session.take_text();
    let mut reader = std::mem::take(&mut session.reader);
    let exchange = session.exchange.clone();
    session.reading = Some(Box::pin(async move {
        let fetch = async |path: &str, most_bytes: usize| {
            exchange.request.set(json!({"path": path, "mostBytes": most_bytes}));
            poll_fn(|_| exchange.answer.take().map_or(Poll::Pending, Poll::Ready)).await
        };
        let result = reader.read(&name, fetch).await;
        (reader, result)
    }));
    session.advance();
}

/// Answers a request, with outputs as for [`mesh_start`]. `answer` is 0 if the input is the file, 1 if there is none, 2
/// if it is too large, and 3 if the input says why it is refused.
#[unsafe(no_mangle)]
pub extern "C" fn mesh_resume(session: &mut Session, answer: u32) {
    let answer = match answer {
        0 => Ok(std::mem::take(&mut session.input)),
        1 => Err(Unavailable::Missing),
        2 => Err(Unavailable::TooLarge),
        _ => Err(Unavailable::Refused(session.take_text())),
    };
    session.exchange.answer.set(Some(answer));
    session.advance();
}
