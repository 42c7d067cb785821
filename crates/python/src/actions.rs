//! A set-up's actions as Python objects. Building each anew would be most of the cost of a step, so they are copied.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde::Serialize;

use crate::json;

pub(crate) struct Actions<A> {
    all: Vec<A>,
    originals: Vec<Original>,
}

/// An action's object, which Python never gets to change.
enum Original {
    Fixed(Py<PyAny>),
    /// A dict, with the keys whose values are dicts in turn.
    Dict(Py<PyDict>, Vec<(Py<PyAny>, Original)>),
}

impl<A: PartialEq + Serialize + Send + Sync + 'static> Actions<A> {
    /// Games in a row mostly have the same actions, so the latest are kept.
    pub(crate) fn of(py: Python<'_>, all: Vec<A>) -> PyResult<Arc<Actions<A>>> {
        static LATEST: Mutex<Option<Arc<dyn Any + Send + Sync>>> = Mutex::new(None);
        let latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if let Some(latest) = latest.and_then(|latest| latest.downcast::<Actions<A>>().ok())
            && latest.all == all
        {
            return Ok(latest);
        }
        let originals =
            json::to_python(py, &all)?.try_iter()?.map(|it| it.map(Original::of)).collect::<PyResult<_>>()?;
        let actions = Arc::new(Actions { all, originals });
        *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = Some(actions.clone());
        Ok(actions)
    }

    pub(crate) fn all(&self) -> &[A] {
        &self.all
    }

    /// A list of some of the actions, which are given in the order of all.
    pub(crate) fn list<'py>(&self, py: Python<'py>, some: &[A]) -> PyResult<Bound<'py, PyList>> {
        let mut rest = self.all.iter().zip(&self.originals);
        let copy = |wanted: &A| match rest.find(|(action, _)| *action == wanted) {
            Some((_, original)) => original.copy(py),
            None => json::to_python(py, wanted),
        };
        PyList::new(py, some.iter().map(copy).collect::<PyResult<Vec<_>>>()?)
    }
}

impl Original {
    fn of(object: Bound<'_, PyAny>) -> Original {
        let Ok(dict) = object.cast::<PyDict>() else { return Original::Fixed(object.unbind()) };
        let inner = dict.iter().filter(|(_, value)| value.is_instance_of::<PyDict>());
        Original::Dict(dict.clone().unbind(), inner.map(|(key, value)| (key.unbind(), Original::of(value))).collect())
    }

    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Original::Fixed(object) => Ok(object.bind(py).clone()),
            Original::Dict(dict, inner) => {
                let copy = dict.bind(py).copy()?;
                for (key, value) in inner {
                    copy.set_item(key, value.copy(py)?)?;
                }
                Ok(copy.into_any())
            }
        }
    }
}
