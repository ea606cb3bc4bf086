//! What is hidden, and what must stay.

use super::{Redactor, redact, redact_line};

#[test]
fn quotes_hold_no_secret() {
    for line in [
        "bad flag --token=hunter2 given",
        "bad flag --agent-key hunter2 given",
        r#"--oidc="a hunter2" is wrong"#,
        r#"invalid argument "hunter2" for "--token" flag"#,
        r#""kube-apiserver" does not take any arguments, got ["a" "hunter2"]"#,
        r#"unknown command "hunter2" for "k3s""#,
        "Authorization: Token hunter2",
        "sent Bearer hunter2",
        r#"{"password": "a hunter2"}"#,
        r#"body={\"clientSecret\":\"a hunter2\"}"#,
        "{'db_pass': 'hunter2'}",
        "password = hunter2",
        "Password=hunter2;Server=db",
        "AWS_SECRET_ACCESS_KEY=hunter2",
        "AccountKey=hunter2==",
        "client-key-data: hunter2",
        "dial postgres://root:p@hunter2@db/x",
        "dial postgres://root:a/hunter2@db/x",
        "clone https://hunter2@example.com/a.git",
        "connect root:hunter2@tcp(db:3306)/k3s",
        "get https://store.example/x?sv=1&sig=hunter2",
        "get https://store.example/x?X-Amz-Signature=hunter2&a=b",
        "mysql -phunter2",
        "curl -u admin:hunter2",
        "CREATE USER a IDENTIFIED BY 'hunter2'",
        "-----BEGIN RSA PRIVATE KEY----- hunter2",
        "join abcdef.hunter2hunter2ab failed",
        "with ghp_hunter2hunter2hunter2",
        "password:hunter2",
        "logged in with token hunter2",
        "db.password: nothunter2",
    ] {
        assert!(!redact_line(line).contains("hunter2"), "{}", redact_line(line));
    }
}

#[test]
fn what_is_no_secret_stays() {
    for line in [
        "open /etc/kubernetes/pki/sa.key: no such file or directory",
        "--service-account-issuer is a required flag",
        "failed to get token: connection refused",
        "invalid credentials: expired",
        "missing variable API_KEY: not set",
        "the token expired 5m ago, and the password must have 12 letters",
        "helm_release.external_secrets: Creating...",
        r#"module.eks.aws_kms_key.eks_key["a"]: Creation complete after 40s [id=x]"#,
        "aws_iam_role_policy_attachment.cluster_AmazonEKSVPCResourceController_policy: Still creating... [10s elapsed]",
        r#"secret "db-credentials" not found"#,
        r#"Get "https://10.0.0.1:6443/healthz?timeout=10s": dial tcp 10.0.0.1:6443: connection refused"#,
        "pull example.com:5000/external-secrets/app@sha256:00",
    ] {
        assert_eq!(&*redact_line(line), line);
    }
}

/// These go for an id, a label and a path too.
#[test]
fn no_text_holds_a_secret_that_is_marked_as_one() {
    for line in [
        "log in with --password hunter2",
        "echo hunter2 | docker login --password-stdin",
        r#"printf '%s' "a hunter2" | helm registry login x"#,
        "docker login -u ci -p hunter2 registry.example",
        "gh auth login --with-token <<< hunter2",
        "kubectl create secret generic db --from-literal=url=hunter2",
        "helm install --set db.auth.rootPassword=hunter2",
        "SECRET_KEY_BASE=hunter2",
        "DB_PASSWORD_PROD: hunter2",
        r#"{"secretKeyBase":"hunter2"}"#,
        r#"Env:[]core.EnvVar{core.EnvVar{Name:"A", Value:"} hunter2"}}: field is immutable"#,
        r#"core.EnvVar{Name:"A", Value:"hunter2"}"#,
        "&EnvVar{Name:A,Value:a hunter2,ValueFrom:nil,}",
        "Env:[{A hunter2 nil}]",
        "[map[name:A value:a hunter2] map[name:B value:hunter2]]",
        r#"[{"value":"hunter2","name":"A"}]"#,
        r#"{\"name\":\"A\",\"value\":\"a \\\" hunter2\"}"#,
        "- name: A\n  value: hunter2",
        r#"- Value: "hunter2", + Value: "hunter2""#,
        r#"{"data":{"URL":"}hunter2"},"kind":"Secret"}"#,
        r#"{\"stringData\":{\"URL\":\"hunter2\"}}"#,
        "&{map[apiVersion:v1 data:map[URL:hunter2] kind:Secret]}",
        r#""data":map[string]interface {}{"URL":"hunter2"}"#,
        "kind: Secret data: URL: hunter2",
        r#"Secret "a" is invalid: data[url]: Invalid value: "hunter2": too long"#,
        r#"error found in #10 byte of ...|:"hunter2"},"ki|..., bigger context ...|hunter2|..."#,
        r#"Args:[]string{"serve", "hunter2"}"#,
        "post https://hooks.slack.com/services/T0/B0/hunter2",
        "post https://discord.com/api/webhooks/1/hunter2",
        "post https://chat.example.com/hooks/hunter2hunter2hunter2",
        "hc-ping.com/hunter2-0000-0000",
        "npm_hunter2hunter2hunter2",
        "glpat-hunter2-hunter2-hunter2",
        "xoxb-1-2-hunter2hunter2",
        "AGE-SECRET-KEY-1HUNTER2HUNTER2HUNTER2",
    ] {
        let text = redact(line);
        assert!(!text.to_lowercase().contains("hunter2"), "{text}");
        assert_eq!(redact(&text), text, "a file that is read again has the same ids");
    }
}

/// Real ones are random, so a dash or a slash may come anywhere in them.
#[test]
fn a_token_is_hidden_wherever_its_dashes_fall() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut token = |length: usize, marks: [char; 2]| -> String {
        (0..length)
            .map(|_| if random.u8(..8) == 0 { marks[random.usize(..2)] } else { random.alphanumeric() })
            .collect()
    };
    for _ in 0..200 {
        for (start, length) in
            [("glrt-", 20), ("gldt-", 20), ("GOCSPX-", 28), ("dckr_pat_", 27), ("sq0atp-", 22), ("sha256~", 43)]
        {
            let text = format!("{start}{}", token(length, ['-', '_']));
            assert_eq!(redact(&text), "…", "{text}");
        }
        let line_of_a_key = token(64, ['+', '/']);
        assert!(redact_line(&line_of_a_key).contains('…'), "{line_of_a_key}");
    }
}

#[test]
fn names_stay() {
    for name in [
        "ghcr.io/external-secrets/external-secrets:v0.9.1 vault-secrets:1.2",
        "https://ci.example.com/org/webhook/actions/runs/12345678901",
        r#"failed calling webhook: Post "https://a-webhook.a.svc:443/mutate?timeout=10s""#,
        r#"spec.replicas: Invalid value: -1, secretName: db-tls, tests passed: 12"#,
        "mkdir -p build && echo done || true",
    ] {
        assert_eq!(&*redact(name), name);
    }
}

#[test]
fn a_line_of_json_is_still_json() {
    let line =
        r#"{"msg":"run --a=b","args":["etcd","--token=hunter2"],"initial-cluster-token":"hunter2","name":"cp-1"}"#;
    let redacted: serde_json::Value = serde_json::from_str(&super::redact_line(line)).unwrap();
    assert_eq!(
        redacted,
        serde_json::json!({"msg": "run --a=…", "args": "…", "initial-cluster-token": "…", "name": "cp-1"})
    );
}

#[test]
fn no_text_makes_it_panic() {
    let pieces =
        ["token", "data", "value", "=", ":", "\"", "\\", "'", "{", "[", "}", "]", " ", "é", "--a", "|", "echo "];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let line: String = (0..12).map(|_| pieces[random.usize(..pieces.len())]).collect();
        assert!(super::redact_line(&line).len() <= 4 * line.len(), "{line}");
    }
}

fn redact_all(text: &str) -> String {
    let mut redactor = Redactor::default();
    Vec::from_iter(text.lines().map(|line| redactor.line(line))).join("\n")
}

#[test]
fn what_stands_below_a_mark_is_hidden_until_its_block_ends() {
    for block in [
        "kind: Secret\ndata:\n  smtp: hunter2\n  file: |\n    a hunter2\n\n    hunter2",
        "  env:\n  - name: ANY\n    value: hunter2\n  args:\n  - hunter2",
        "+ stringData:\n+   smtp: hunter2\n-   smtp: hunter2",
        "\x1b[32m+ data:\x1b[0m\n\x1b[32m+   smtp: hunter2\x1b[0m",
        "    \"data\": {\n        \"smtp\": \"hunter2\"\n    },",
        "      + data = {\n          + \"smtp\" = \"hunter2\"\n        }",
        "adminPassword: |\n  hunter2",
        "USER-SUPPLIED VALUES:\nsmtp: hunter2\n\nCOMPUTED VALUES:\nmail:\n  login: hunter2\nHOOKS:",
        "-----BEGIN PRIVATE KEY-----\nhunter2\n-----END PRIVATE KEY-----",
    ] {
        let redacted = redact_all(&format!("{block}\nreplicas: 3\nError: it broke"));
        assert!(!redacted.contains("hunter2") && redacted.ends_with("replicas: 3\nError: it broke"), "{redacted}");
    }
}

#[test]
fn a_known_secret_is_hidden_in_each_spelling() {
    use base64::Engine;
    redact_all("::add-mask::Tr0ub4dor&horse");
    assert_eq!(redact_line("as Tr0ub4dor&horse or Tr0ub4dor%26horse"), "as … or …");
    for login in ["", "a:", "ab:", "abc:"] {
        let encoded = base64::engine::general_purpose::STANDARD.encode(format!("{login}Tr0ub4dor&horse\n"));
        let redacted = redact_line(&encoded);
        assert!(redacted.chars().count() <= 2 * login.len() + 7, "{redacted}");
    }
}
