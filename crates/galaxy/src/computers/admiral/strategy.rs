/// One idea in `admiral`'s aim. Each can be [switched off](crate::Computer::admiral_without), to measure its worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Keep torpedoes off point defense.
    AvoidPointDefense,
    /// Leave evasive ships to torpedoes, and keep guns on ships that they can hit.
    RespectEvasion,
    /// Railguns on shields, lasers on bare armor.
    MatchLayers,
    /// Count the shots already aimed at a ship, and move on when they should be enough.
    Dose,
    /// Finish weak ships first, since a ship fires at full strength until it is destroyed.
    FinishTheWeak,
    /// Strip the last of a layer with a small weapon, since what exceeds it is lost.
    SpareBigShots,
    /// Rate an enemy by what its weapons can do to this fleet's own defenses.
    WeighThreats,
    /// Do not wear down the shields of a ship that torpedoes will destroy through them.
    BypassShields,
    /// Not in use, since striking torpedo ships just before they fire gains nothing.
    #[deprecated = "admiral does not use this, so switching it off changes nothing"]
    WatchReloads,
    /// Not in use, since having early classes destroy ships that have yet to fire gains nothing.
    #[deprecated = "admiral does not use this, so switching it off changes nothing"]
    StrikeFirst,
    /// Price each kind of shot by how scarce it is for the work ahead.
    PriceShots,
}

impl Strategy {
    /// Every strategy that `admiral` uses.
    pub const ALL: &[Strategy] = &[
        Strategy::AvoidPointDefense,
        Strategy::RespectEvasion,
        Strategy::MatchLayers,
        Strategy::Dose,
        Strategy::FinishTheWeak,
        Strategy::SpareBigShots,
        Strategy::WeighThreats,
        Strategy::BypassShields,
        Strategy::PriceShots,
    ];
}

/// The strategies in use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StrategySet {
    dropped: u16,
}

impl StrategySet {
    pub(crate) const ALL: StrategySet = StrategySet { dropped: 0 };

    pub(crate) fn without(dropped: &[Strategy]) -> StrategySet {
        StrategySet { dropped: dropped.iter().fold(0, |set, &strategy| set | 1 << strategy as u16) }
    }

    #[inline]
    pub(super) fn uses(self, strategy: Strategy) -> bool {
        self.dropped >> strategy as u16 & 1 == 0
    }
}
