//! The stages of a pod's start, and which of them each of Kubernetes' complaints is about.

use serde::{Deserialize, Serialize};

/// The parts of a workload's time, in the order that a pod goes through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// Waiting for old pods to go.
    Stop,
    Scheduling,
    /// From its node to its first container, without pulls: volumes and the sandbox.
    Volume,
    /// Waiting for images, in the kubelet's queue too.
    Pull,
    Init,
    Restart,
    Start,
}

impl Cause {
    pub const ALL: [Self; 7] =
        [Self::Stop, Self::Scheduling, Self::Volume, Self::Pull, Self::Init, Self::Restart, Self::Start];

    /// For the reason of an Event about a pod or a workload, or of a container that waits.
    pub fn of_complaint(reason: &str, message: &str) -> Option<Self> {
        match reason {
            "FailedScheduling" | "TriggeredScaleUp" | "NotTriggerScaleUp" | "FailedCreate" => Some(Self::Scheduling),
            "FailedMount" | "FailedAttachVolume" | "FailedMapVolume" | "FailedCreatePodSandBox" | "NetworkNotReady" => {
                Some(Self::Volume)
            }
            "ErrImagePull" | "ImagePullBackOff" | "InvalidImageName" | "ErrImageNeverPull" | "InspectFailed" => {
                Some(Self::Pull)
            }
            "Failed" | "BackOff" if message.contains("pull") || message.contains("Image") => Some(Self::Pull),
            "Failed" | "BackOff" | "Unhealthy" | "CrashLoopBackOff" => Some(Self::Restart),
            _ => None,
        }
    }
}
