//! Starting a server.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::process::{Process, Slot};
use super::{PATIENCE, Server};
use crate::release::Release;
use crate::tools;

impl Server {
    /// Waits while two other servers run, so a test must not hold one server while it starts another.
    pub fn start(release: Release) -> Self {
        let mut log = String::new();
        // Another program may take a port between our choosing it and the server's binding it.
        for _ in 0..3 {
            let server = Self::launch(release);
            let ended = || server.apiserver.has_ended() || server.etcd.as_ref().is_some_and(Process::has_ended);
            if server.wait_for("start", || if ended() { Some(false) } else { server.is_ready().then_some(true) }) {
                return server;
            }
            log = server.etcd.iter().chain([&server.apiserver]).map(|process| process.log_tail() + "\n").collect();
        }
        panic!("{release} did not start:\n{log}");
    }

    /// The same cluster after its kube-apiserver has been replaced by that of a later release.
    pub fn upgraded_to(self, release: Release) -> Self {
        let Self { apiserver, url, token, agent, etcd, etcd_url, home, _slot, .. } = self;
        drop(apiserver);
        let port = url.rsplit(':').next().and_then(|port| port.parse().ok()).expect("a port");
        let mut apiserver = Command::new(tools::apiserver(release));
        apiserver.current_dir(&home).args(apiserver_flags(release, &etcd_url, port)).env("GOGC", "300");
        let apiserver = Process::spawn(&mut apiserver, home.path().join("apiserver.log"));
        let server = Self { release, url, token, agent, apiserver, etcd, etcd_url, home, _slot };
        server.wait_for("start", || server.is_ready().then_some(()));
        server
    }

    fn launch(release: Release) -> Self {
        let (apiserver, etcd) = match release.oracle_modules() {
            Some(_) => (tools::oracle(release), None),
            None => (tools::apiserver(release), Some(tools::program("etcd"))),
        };
        let slot = Slot::wait();
        let home = tempfile::Builder::new().prefix("crdfix-server-").tempdir().expect("a temporary folder");
        let [client_port, peer_port, port] = free_ports();
        let (etcd_url, url) = (format!("http://127.0.0.1:{client_port}"), format!("https://127.0.0.1:{port}"));
        let (agent, token) = write_credentials(home.path(), &url);

        let flags = match etcd {
            Some(_) => apiserver_flags(release, &etcd_url, port),
            None => vec![release.to_string(), "serve".to_owned(), port.to_string()],
        };
        let start_etcd = |program| {
            let mut etcd = Command::new(program);
            Process::spawn(etcd.current_dir(&home).args(etcd_flags(&etcd_url, peer_port)), home.path().join("etcd.log"))
        };
        let mut apiserver = Command::new(apiserver);
        apiserver.current_dir(&home).args(flags);
        // Trades memory for the processor time that large CRDs cost in garbage collection.
        apiserver.env("GOGC", "300");
        Self {
            etcd: etcd.map(start_etcd),
            apiserver: Process::spawn(&mut apiserver, home.path().join("apiserver.log")),
            etcd_url,
            release,
            url,
            token,
            agent,
            home,
            _slot: slot,
        }
    }

    fn is_ready(&self) -> bool {
        let api = self.release.newest_api();
        let answers = |path: &str| self.try_send("GET", path, &Value::Null).is_ok_and(|r| r.status == 200);
        answers("/healthz")
            && (self.etcd.is_none() || answers("/api/v1/namespaces/default"))
            && answers(&format!("/apis/{api}/customresourcedefinitions"))
    }
}

fn free_ports() -> [u16; 3] {
    let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").expect("a free port"));
    listeners.each_ref().map(|listener| listener.local_addr().expect("a bound port").port())
}

/// Returns a client that trusts the new certificate alone, and the administrator's token.
fn write_credentials(home: &Path, url: &str) -> (ureq::Agent, String) {
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).expect("a certificate");
    // The private key is a secret of this server already.
    let token: String = identity.signing_key.serialize_der().iter().map(|byte| format!("{byte:02x}")).collect();
    let kubeconfig = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "test",
        "clusters": [{"name": "test", "cluster": {"server": url, "certificate-authority": "tls.crt"}}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
    });
    for (name, content) in [
        ("tls.crt", identity.cert.pem()),
        ("tls.key", identity.signing_key.serialize_pem()),
        ("tokens.csv", format!("{token},admin,1,system:masters\n")),
        ("kubeconfig", kubeconfig.to_string()),
    ] {
        fs::write(home.join(name), content).expect("a temporary file");
    }
    let roots = RootCerts::from([Certificate::from_der(identity.cert.der()).to_owned()]);
    let config = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(roots).build())
        .proxy(None)
        .http_status_as_error(false)
        .max_response_header_size(1 << 20)
        .timeout_global(Some(PATIENCE));
    (config.build().into(), token)
}

fn etcd_flags(url: &str, peer_port: u16) -> Vec<String> {
    let peer = format!("http://127.0.0.1:{peer_port}");
    vec![
        "--data-dir=etcd".into(),
        format!("--listen-client-urls={url}"),
        format!("--advertise-client-urls={url}"),
        format!("--listen-peer-urls={peer}"),
        format!("--initial-advertise-peer-urls={peer}"),
        format!("--initial-cluster=default={peer}"),
        // A lone member need not wait a second to elect itself.
        "--heartbeat-interval=20".into(),
        "--election-timeout=100".into(),
    ]
}

fn apiserver_flags(release: Release, etcd_url: &str, port: u16) -> Vec<String> {
    let common = [
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--service-cluster-ip-range=127.0.1.0/24",
        "--cert-dir=.",
        "--tls-cert-file=tls.crt",
        "--tls-private-key-file=tls.key",
        "--token-auth-file=tokens.csv",
        "--service-account-key-file=tls.crt",
    ];
    let by_age: &[&str] = if release < Release(20) {
        &["--insecure-port=0"]
    } else {
        &["--service-account-issuer=https://localhost", "--service-account-signing-key-file=tls.key"]
    };
    let fixed = common.iter().chain(by_age).map(|flag| (*flag).to_owned());
    fixed.chain([format!("--etcd-servers={etcd_url}"), format!("--secure-port={port}")]).collect()
}
