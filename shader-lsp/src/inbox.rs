//! The messages that have arrived. Work in progress looks ahead in them, to see if it is still wanted.

use std::collections::VecDeque;
use std::io::{BufReader, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, RequestId};
use lsp_types::notification::{Cancel, DidChangeTextDocument, Notification};

pub(crate) struct Inbox {
    arriving: Receiver<Message>,
    waiting: VecDeque<Message>,
}

impl Inbox {
    /// Unlike `Connection::stdio`, it reads on after a message that is malformed.
    pub(crate) fn new(input: impl Read + Send + 'static) -> Self {
        let (sender, arriving) = mpsc::channel();
        thread::spawn(move || {
            let mut input = BufReader::new(input);
            loop {
                match Message::read(&mut input) {
                    Ok(Some(message)) => _ = sender.send(message),
                    Err(error) if error.kind() == ErrorKind::InvalidData => eprintln!("{error}"),
                    Ok(None) | Err(_) => return,
                }
            }
        });
        let waiting = VecDeque::new();
        Self { arriving, waiting }
    }

    pub(crate) fn next(&mut self, patience: Duration) -> Result<Message, RecvTimeoutError> {
        match self.waiting.pop_front() {
            Some(message) => Ok(message),
            None => self.arriving.recv_timeout(patience),
        }
    }

    /// Why the request is no longer worth an answer.
    pub(crate) fn overtakes(&mut self, id: &RequestId) -> Option<ErrorCode> {
        self.waiting.extend(self.arriving.try_iter());
        self.waiting.iter().find_map(|message| match message {
            Message::Notification(later) if later.method == DidChangeTextDocument::METHOD => {
                Some(ErrorCode::ContentModified)
            }
            Message::Notification(later) if later.method == Cancel::METHOD => {
                let cancelled = serde_json::from_value(later.params["id"].clone()).ok();
                (cancelled.as_ref() == Some(id)).then_some(ErrorCode::RequestCanceled)
            }
            _ => None,
        })
    }
}
