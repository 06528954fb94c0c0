//! Faster instructions, chosen at run time so that one build runs on any processor.

/// Operations that have a faster version on some processors. Every version gives the same result.
pub trait Cpu: Copy {
    /// The position of the set bit that has `n` set bits below it.
    fn nth_bit(self, word: u64, n: u32) -> u32;
}

/// Work that is compiled once for each [`Cpu`]. Only code that is inlined into `run` gets the
/// faster instructions. That is why the functions of the play loop are `#[inline(always)]`.
pub trait Task {
    type Output;
    fn run(self, cpu: impl Cpu) -> Self::Output;
}

/// Runs a task with the best instructions that this processor has.
pub fn run_fastest<T: Task>(task: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = x86::Bmi2::detect() {
        return cpu.run(task);
    }
    task.run(Portable)
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn nth_bit(self, word: u64, n: u32) -> u32 {
        (0..n).fold(word, |word, _| word & (word - 1)).trailing_zeros()
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::_pdep_u64;

    use super::{Cpu, Task};

    /// A value of this type exists only if the processor has POPCNT, BMI1 and BMI2.
    #[derive(Clone, Copy)]
    pub struct Bmi2(());

    impl Bmi2 {
        pub fn detect() -> Option<Bmi2> {
            let present = is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2");
            present.then_some(Bmi2(()))
        }

        pub fn run<T: Task>(self, task: T) -> T::Output {
            #[target_feature(enable = "popcnt,bmi1,bmi2")]
            fn with_bmi2<T: Task>(cpu: Bmi2, task: T) -> T::Output {
                task.run(cpu)
            }
            // SAFETY: a `Bmi2` exists only where `detect` found these features.
            unsafe { with_bmi2(self, task) }
        }
    }

    impl Cpu for Bmi2 {
        #[inline(always)]
        fn nth_bit(self, word: u64, n: u32) -> u32 {
            // SAFETY: a `Bmi2` exists only where `detect` found BMI2.
            unsafe { _pdep_u64(1 << n, word) }.trailing_zeros()
        }
    }
}
