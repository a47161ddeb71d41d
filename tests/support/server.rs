//! An HTTP server on 127.0.0.1 for the files in a folder.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

/// Besides files it has `/moved/PATH`, a redirect; `/endless`, a body without end; and `/silent`, no answer.
pub(crate) struct Server {
    /// `127.0.0.1:PORT`
    pub(crate) address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub(crate) fn of(folder: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { address: listener.local_addr().unwrap().to_string(), requests: Arc::default() };
        let requests = Arc::clone(&server.requests);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (folder, requests) = (folder.clone(), Arc::clone(&requests));
                thread::spawn(move || answer(&stream, &folder, &requests));
            }
        });
        server
    }

    pub(crate) fn url(&self, path: &str) -> String {
        format!("http://{}/{path}", self.address)
    }

    /// The request line and headers of each request so far.
    pub(crate) fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn answer(mut stream: &TcpStream, folder: &Path, requests: &Mutex<Vec<String>>) -> io::Result<()> {
    let head: Vec<_> =
        BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let head = head.join("\n");
    requests.lock().unwrap().push(head.clone());
    let path = head.split([' ', '?']).nth(1).unwrap_or("/");
    let mut respond = |status: &str, body: &[u8]| {
        write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\n\r\n")?;
        stream.write_all(body)
    };
    match (path, path.strip_prefix("/moved")) {
        (_, Some(target)) => respond(&format!("302 Found\r\nContent-Length: 0\r\nLocation: {target}"), b""),
        ("/endless", _) => respond("200 OK", b"").and_then(|()| io::copy(&mut io::repeat(b'#'), &mut stream)).map(drop),
        ("/silent", _) => io::copy(&mut stream, &mut io::sink()).map(drop),
        _ => match fs::read(folder.join(&path[1..])) {
            Ok(body) => respond("200 OK", &body),
            Err(_) => respond("404 Not Found", b""),
        },
    }
}
