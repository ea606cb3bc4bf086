//! Places in a model's tables. Each is a type of its own, so one cannot be passed for another.

use typed_index_collections::TiVec;

use super::parts::Part;

macro_rules! index {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(usize);

        impl From<usize> for $name {
            fn from(index: usize) -> Self {
                Self(index)
            }
        }

        impl From<$name> for usize {
            fn from(index: $name) -> Self {
                index.0
            }
        }
    };
}

index! {
    /// A run of the baseline. An older one is the lesser.
    RunIndex
}

index! {
    /// A milestone that the baseline knows. One that usually comes earlier is the lesser.
    MilestoneIndex
}

index! {
    /// An activity that the baseline knows. One that usually starts earlier is the lesser.
    ActivityIndex
}

pub type ByActivity<T> = TiVec<ActivityIndex, T>;
pub type ByRun<T> = TiVec<RunIndex, T>;
pub type ByMilestone<T> = TiVec<MilestoneIndex, T>;

/// Something that has a time and a limit. Steps and parts differ only in how that time is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    /// The step that ends at this milestone.
    Step(MilestoneIndex),
    Part(ActivityIndex, Part),
    Span,
}

impl Subject {
    /// The same for every part of one activity.
    pub fn whole(self) -> Self {
        if let Self::Part(index, _) = self { Self::Part(index, Part::Whole) } else { self }
    }

    pub fn step(self) -> Option<MilestoneIndex> {
        if let Self::Step(index) = self { Some(index) } else { None }
    }

    pub fn activity(self) -> Option<ActivityIndex> {
        if let Self::Part(index, _) = self { Some(index) } else { None }
    }
}
