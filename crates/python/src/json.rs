//! Between Python's objects and JSON, so that Python sees what the bot protocol would send.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde::Serialize;
use serde_json::Value;

/// Deeper than any view, and shallow enough that a list which holds itself cannot overflow the stack.
const MAX_DEPTH: usize = 32;

pub(crate) fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    parse(py, &serde_json::to_string(value).expect("a game's types have only text keys"))
}

pub(crate) fn parse<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((json,))
}

/// For an action this is several times as quick as `json.dumps`, which would take longer than the step itself.
pub(crate) fn from_python(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    value_of(object, MAX_DEPTH)
}

fn value_of(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    let depth = depth.checked_sub(1).ok_or_else(|| PyTypeError::new_err("it is nested too deeply"))?;
    Ok(if object.is_instance_of::<PyString>() {
        Value::String(object.extract()?)
    } else if let Ok(dict) = object.cast::<PyDict>() {
        let field = |(key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| Ok((key.extract()?, value_of(&value, depth)?));
        Value::Object(dict.iter().map(field).collect::<PyResult<_>>()?)
    } else if object.is_none() {
        Value::Null
    } else if object.is_instance_of::<PyBool>() {
        Value::Bool(object.extract()?)
    } else if object.is_instance_of::<PyInt>() {
        object.extract::<i64>()?.into()
    } else if object.is_instance_of::<PyFloat>() {
        object.extract::<f64>()?.into()
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        Value::Array(object.try_iter()?.map(|item| value_of(&item?, depth)).collect::<PyResult<_>>()?)
    } else if object.hasattr("tolist")? {
        // NumPy's numbers and arrays.
        value_of(&object.call_method0("tolist")?, depth)?
    } else {
        let kind = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!("it holds a {kind}, not only dicts, lists, text and numbers")));
    })
}
