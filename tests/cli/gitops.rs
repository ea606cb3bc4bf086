//! The states that Flux, Argo CD and Argo Rollouts pass through, as their source has them.

use serde_json::{Value, json};

use crate::cluster::whole;
use crate::made::{Made, condition};

/// The first word of the verdict on that object, 20 s into the deploy.
fn verdict(api: &str, kind: &str, mut rest: Value) -> String {
    rest["metadata"] = json!({"generation": 2});
    let made = Made::upgrade(0.0, 5.0).with(|made| {
        made.add(api, kind, "web/shop", 1.0, rest);
        made.saved_at(20.0);
    });
    made.verdict().split(':').next().unwrap().to_owned()
}

#[test]
fn a_helm_release_is_under_way_until_it_is_ready_again() {
    let released =
        json!({"name": "shop", "namespace": "web", "version": 2, "status": "deployed", "lastDeployed": whole(1.0)});
    for (status, reason, message, expected) in [
        ("True", "UpgradeSucceeded", "", "pass"),
        ("Unknown", "Progressing", "Running 'upgrade' action", "inconclusive"),
        ("False", "SourceNotReady", "HelmChart 'web/shop' is not ready: does not have an artifact", "inconclusive"),
        ("False", "SourceNotReady", "HelmChart 'web/shop' is not ready: no chart name found", "fail"),
    ] {
        let ready = json!({"type": "Ready", "status": status, "reason": reason, "message": message, "lastTransitionTime": whole(2.0)});
        let conditions =
            [ready, condition("Released", true, 2.0, ""), condition("Reconciling", true, 3.0, "Progressing")];
        let rest = json!({"status": {"observedGeneration": 2, "conditions": conditions, "history": [released]}});
        assert_eq!(verdict("helm.toolkit.fluxcd.io/v2", "HelmRelease", rest), expected, "{status} {message}");
    }
}

#[test]
fn an_applications_health_counts_only_once_its_sync_is_over() {
    for (sync, health, refreshed, expected) in [
        (json!({"phase": "Succeeded", "finishedAt": whole(5.0)}), "Healthy", 6.0, "pass"),
        (json!({"phase": "Succeeded", "finishedAt": whole(5.0)}), "Healthy", 1.0, "inconclusive"),
        (json!({"phase": "Succeeded", "finishedAt": whole(5.0)}), "Degraded", 6.0, "fail"),
        (json!({"phase": "Running"}), "Degraded", 1.0, "inconclusive"),
        (json!({"phase": "Running", "retryCount": 1}), "Healthy", 1.0, "inconclusive"),
    ] {
        let mut status =
            json!({"operationState": sync, "health": {"status": health}, "reconciledAt": whole(refreshed)});
        status["operationState"]["startedAt"] = whole(1.0).into();
        assert_eq!(verdict("argoproj.io/v1alpha1", "Application", json!({"status": status})), expected, "{status}");
    }
}

#[test]
fn only_a_planned_pause_ends_a_canary() {
    for (pauses, expected) in [
        (json!([{"reason": "CanaryPauseStep"}]), "pass"),
        (json!([{"reason": "InconclusiveAnalysisRun"}]), "inconclusive"),
        (json!([]), "inconclusive"),
    ] {
        let spec = json!({"replicas": 1, "strategy": {"canary": {"steps": [{"pause": {}}]}}});
        let status = json!({"phase": "Paused", "pauseConditions": pauses, "currentStepIndex": 0, "readyReplicas": 1});
        assert_eq!(
            verdict("argoproj.io/v1alpha1", "Rollout", json!({"spec": spec, "status": status})),
            expected,
            "{pauses}"
        );
    }
}
