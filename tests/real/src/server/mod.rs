//! A real kube-apiserver, or from 1.35 the oracle, with its own etcd, on loopback, for as long as the value lives.

mod crds;
mod launch;
mod process;
mod refusal;
mod resources;
mod stored;
mod writes;

use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

pub use crds::{Trial, Verdict, needs_creation};
pub use refusal::{Cause, Refusal};
pub use resources::{NOT_SERVED, Outcome, Submission, Workload, without_conversion, without_generated};

use crate::kubectl;
use crate::release::Release;

/// Long enough for a busy machine; only a fault waits it out.
const PATIENCE: Duration = Duration::from_secs(180);
/// No request tells when a server has taken up a changed CRD. It needs milliseconds.
pub const TIME_TO_SETTLE: Duration = Duration::from_secs(2);

pub struct Server {
    pub release: Release,
    url: String,
    etcd_url: String,
    token: String,
    agent: ureq::Agent,
    // Dropped in this order: the programs, then their files, then the right to run them.
    apiserver: process::Process,
    /// None for the oracle, which holds its own.
    etcd: Option<process::Process>,
    home: tempfile::TempDir,
    _slot: process::Slot,
}

pub struct Reply {
    pub status: u16,
    pub body: Value,
}

impl Server {
    pub fn kubeconfig(&self) -> PathBuf {
        self.home.path().join("kubeconfig")
    }

    /// kubectl, aimed at this server.
    pub fn kubectl(&self) -> Command {
        kubectl::command(&self.kubeconfig())
    }

    /// Runs kubectl with `-f` and a file that holds the manifest.
    pub fn kubectl_with(&self, arguments: &[&str], manifest: &str) -> Result<String, String> {
        let file = tempfile::NamedTempFile::new_in(&self.home).expect("a temporary file");
        std::fs::write(&file, manifest).expect("a temporary file");
        kubectl::output(self.kubectl().args(arguments).arg("-f").arg(file.path()))
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &Value::Null)
    }

    /// Sends JSON; a null body is none. A patch is a server-side apply.
    pub fn send(&self, method: &str, path: &str, body: &Value) -> Reply {
        self.try_send(method, path, body)
            .unwrap_or_else(|error| panic!("{}: {method} {path}: {error}\n{}", self.release, self.apiserver.log_tail()))
    }

    /// Some objects make a server panic, and it then hangs up. That counts as status 500.
    fn send_or_crash(&self, method: &str, path: &str, body: &Value) -> Reply {
        self.try_send(method, path, body).unwrap_or_else(|error| {
            assert_eq!(self.get("/healthz").status, 200, "{}: {error}", self.release);
            Reply { status: 500, body: format!("the server hung up: {error}").into() }
        })
    }

    /// As `send`, for a request that may make the server hang up.
    pub fn try_send(&self, method: &str, path: &str, body: &Value) -> Result<Reply, ureq::Error> {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header("Authorization", format!("Bearer {}", self.token))
            .header("Accept", "application/json")
            .header("Content-Type", if method == "PATCH" { "application/apply-patch+yaml" } else { "application/json" })
            .body(if body.is_null() { String::new() } else { body.to_string() })?;
        let mut response = self.agent.run(request)?;
        let bytes = response.body_mut().with_config().read_to_vec()?;
        let body = serde_json::from_slice(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        Ok(Reply { status: response.status().as_u16(), body })
    }

    /// Asks until there is an answer.
    pub fn wait_for<T>(&self, what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(answer) = ask() {
                return answer;
            }
            assert!(start.elapsed() < PATIENCE, "{}: no {what}\n{}", self.release, self.apiserver.log_tail());
            thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Reply {
    pub fn into_result(self) -> Result<Value, Refusal> {
        if (200..300).contains(&self.status) {
            return Ok(self.body);
        }
        Err(Refusal::from_status(self.status, &self.body))
    }
}
