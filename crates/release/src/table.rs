//! The one table from release to capabilities. Version numbers appear nowhere else.

/// Something that a release can do, or demands, with its default feature gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capability {
    /// Holds on every release; for tables whose other rows need a capability.
    Always,
    ServesV1beta1,
    ServesV1,

    // Fields that the server keeps.
    Categories,
    Subresources,
    Versions,
    PrinterColumns,
    PerVersionFields,
    Nullable,
    ManagedFields,
    /// Pruning, structural schemas and the first three `x-kubernetes-` extensions.
    Pruning,
    ListTypes,
    MapTypes,
    Deprecation,
    /// `selectableFields` is decoded, though it may still be dropped.
    SelectableFieldsKnown,
    SelectableFields,
    ObservedGeneration,
    /// Under `items` and `additionalProperties`, a keyword may have any letter case.
    ReadsNestedKeywordsInAnyCase,

    // What validation allows.
    TypedMaps,
    /// `type`, `title`, `example` and the value checks may stand at the root beside the status subresource.
    RootTypeWithStatus,
    SelectorUnderSpec,
    ReviewV1,
    SetsOfObjects,
    /// A whole number of a resource can match a member of an `enum`.
    IntegersInEnums,
    NullInEnums,
    ClosedBranches,
    AngleNamedGroups,
    /// The exact repeats of an owner go before validation, but not from an embedded resource.
    DropsRepeatedOwners,
    /// Metadata is checked by declared rules: an error numbers its owner, and a missing field stops the CEL rules.
    DeclaresMetadata,

    // What validation demands.
    /// `conversion` is known, but `Webhook` is refused because its gate is off.
    RefusesWebhooks,
    StrictListTypes,
    /// A default is checked without the defaults of its children.
    StrictRequiredInDefaults,
    ChecksCaBundle,
    BareMetadata,
    /// A number must fit its type and format. So must the bounds of a field, or it refuses every value.
    ChecksNumberRanges,
    /// The formats `k8s-short-name` and `k8s-long-name` hold for defaults.
    NameFormatsInDefaults,
    /// Each number in a default or an `enum` is read as a float, so a bound keeps its fraction.
    SchemasHoldFloats,
    /// A float just below a whole number passes for one, as one just above always has.
    RoundsToNearIntegers,
    ServerSideApply,
    /// An entry of `managedFields` is checked whatever its `operation`, where later releases start the list anew.
    ReadsManagersOfAnyOperation,
    /// The same, for its `fieldsType`.
    ReadsManagersOfAnyType,
    /// An array that preserves unknown fields is published without `items`, which kubectl cannot read.
    PublishesBrokenArrays,
    /// Publishing a kind of one letter crashes the server.
    CrashesOnShortKinds,
    /// kubectl checks the file itself, and demands fields that the server does not.
    ClientValidates,
    ClientNeedsStoredVersions,
    ClientNeedsConditions,

    // The update of a CRD.
    /// A strategic merge patch, as client-side apply sends it, fails on a bound without a fraction.
    PatchesNeedFractions,
    /// An expression that the old CRD has may use the libraries of the next release.
    StoredExpressions,
    /// The budget of each expression is waived in a schema that does not change.
    WaivesCostOfUnchanged,
    /// More than eight selectable fields may stay as they are.
    KeepsManySelectableFields,

    // What follows the Go toolchain of a release's official builds. Where patch releases or other builds differ, a
    // demand starts with the first that has it, and a liberty with the first release in which all have it.
    Unicode11,
    Unicode12,
    Unicode13,
    Unicode15,
    LimitsPatternNesting,
    LimitsPatternSize,
    /// Go 1.25 takes `\p{Letter}` and `\p{greek}`.
    UnicodeClassAliases,
    /// In doing so it lost the scripts with a second capital, such as `\p{Old_Italic}`.
    LacksLongScriptNames,
    MacsWithoutSeparators,

    // Steps in the handling of a resource.
    /// Its metadata loses unknown fields, and is refused if it cannot be decoded.
    DecodesMetadata,
    /// The two formats of names hold for resources too.
    NameFormats,
    /// A format counts only on the types that it is made for.
    FormatsFollowTypes,
    /// An object with too few or too many fields still has those checked. 1.26 to 1.28 have no test server.
    ChecksFieldsOfMiscountedObjects,
    /// A resource cannot be read if a number in it is too large for a float of 32 bits. 1.9 reads it.
    ReadsFloatsAsSingle,
    /// An integer crashes the request on a `multipleOf` that is cut to 0. 1.10 to 1.14 are taken to do so too.
    CrashesOnZeroFactors,
    /// An update forgives a failure in a value that it leaves as it is.
    Ratchets,

    // Quirks in the handling of a resource. Each has a case of its name in `tests/real/quirks`. 1.10 to 1.14 have no
    // test server, and are taken to have each quirk that 1.9 or 1.15 has.
    /// A CRD that prunes drops a null in a field that is not nullable, before any check.
    DropsNulls,
    /// Sets and list-maps may hold duplicates.
    IgnoresDuplicates,
    /// The same, in a write to the status subresource.
    IgnoresDuplicatesInStatus,
    /// An object with the key `items` is taken for a Swagger schema, and needs `type: array`.
    ItemsNeedArrayType,
    /// For the same reason, an object with `type: array` needs the key `items`.
    ArrayTypeNeedsItems,
    /// A list passes the type check of a string that has a format.
    ListsPassAsFormattedStrings,
    IgnoresCidrFormat,
    /// The format `hostname` takes ASCII only, and `email` a bare address only.
    OldAddressFormats,
    /// Without a type, the format `int32` refuses even a small integer.
    ChecksInt32WithoutType,
    /// All branches of an `anyOf` or `oneOf` are checked with the format of the last, or with none if it has none.
    BranchesShareAFormat,

    // CEL, by the first release that takes it in a new CRD.
    /// `x-kubernetes-validations` is decoded, though it may still be dropped.
    CelKnown,
    Cel,
    CelMessageExpression,
    CelReason,
    /// `matches(text, pattern)`, beside the method.
    CelMatchesFunction,
    CelAuthorizer,
    /// Brackets may nest 250 deep, not only about forty.
    CelDeepNesting,
    /// Null may stand left of an object, as in `null == self`, and not only right of it.
    CelNullOnEitherSide,
    CelOptionals,
    CelMixedComparisons,
    CelQuantity,
    CelOptionalOldSelf,
    CelSets,
    CelStringFormat,
    /// The members of a list or map literal must have exactly one type, so `dyn` does not mix with others.
    CelExactLiterals,
    /// A literal as the first argument of `matches(text, pattern)` must be a pattern too.
    CelChecksFirstPattern,
    /// The clauses of `format()` must fit its arguments, and any literal inside those may mix types.
    CelChecksFormatStrings,
    /// That check crashes on a format that is no literal.
    CelFailsOnComputedFormats,
    CelOptionalTypeName,
    /// `google.protobuf.Any` may stand for a type. 1.26 to 1.28 have no test server, and are taken to refuse it.
    CelAnyTypeName,
    CelNetwork,
    CelSelectors,
    CelNamedFormats,
    CelReservedWords,
    CelTwoVariables,
    CelFirstLast,
    CelSemver,
    CelListExtensions,
    /// A rule can neither read the accumulator of a macro nor name a variable `__result__`.
    CelHiddenAccumulator,
    /// An escape in a string may be half a surrogate pair.
    CelLaxEscapes,
    /// `duration(int)` compiles, although it always fails.
    CelDurationOfInt,
    /// Overloads are tried in the order of the oldest releases.
    CelOldOverloadOrder,
    /// `optMap` checks its receiver twice, and refuses it if a type comes out otherwise, as that of `[]` does.
    CelRechecksOptionals,
    /// `in` a constant list of bytes crashes. 1.26 to 1.28 have no test server, and are taken to do so too.
    CelHashesBytes,
    CelQuotedFields,
    /// A variable hides a name with dots that starts like it, and a leading dot skips the variables of macros.
    CelLexicalNames,

    // How CEL runs.
    /// No rule runs on a resource that has a value outside its `enum`.
    EnumStopsRules,
    /// Sets and list-maps are compared and added as the values that a rule sees, not as JSON.
    CelTypedSums,
    /// What an optional variable holds keeps its schema, and `or` takes nothing but an optional.
    CelTypedOptionals,
    /// `indexOf('', offset)` keeps to the string, and `lists.range` refuses a negative or huge count.
    CelChecksCounts,
    /// `startsWith` and `endsWith` cost as much as their argument is long, not their receiver.
    CelChargesForAffixes,

    // How the cost of CEL is estimated.
    CostOfPresenceOperand,
    CostPresenceTestIsFree,
    /// The size of a string literal is in characters, not bytes.
    CostCountsCharacters,
    /// 1.26.9, 1.27.6 and 1.28.2 have it too, but a target stands for all patches of its release.
    CostKnowsResultSizes,
    CostKnowsEnums,
    /// A message literal counts as having no size, so comparing it is free.
    CostTakesMessagesForEmpty,
    CostKnowsMacroSizes,
    CostOfQuantity,
    CostOfLibraryEquality,
    CostTracksElements,
    CostKnowsIntOrString,
    /// `metadata.name` and `generateName` are no longer than a name can be.
    CostKnowsNameLengths,
    /// `matches(text, pattern)` costs as much as the method, not 1.
    CostOfMatchesFunction,
}

use Capability::*;

/// The minor version, what the release gains, and what it loses.
type Row = (u8, &'static [Capability], &'static [Capability]);

#[rustfmt::skip]
const ROWS: &[Row] = &[
    (9, &[Always, ServesV1beta1, ReadsNestedKeywordsInAnyCase, SchemasHoldFloats, IgnoresDuplicates, IgnoresDuplicatesInStatus, ListsPassAsFormattedStrings, IgnoresCidrFormat, OldAddressFormats, ChecksInt32WithoutType, BranchesShareAFormat], &[]),
    (10, &[Categories, CrashesOnZeroFactors, IntegersInEnums, ClientValidates, ClientNeedsConditions, ItemsNeedArrayType, ArrayTypeNeedsItems], &[]),
    (11, &[DecodesMetadata, Subresources, Versions, PrinterColumns, TypedMaps, ClientNeedsStoredVersions], &[]),
    (12, &[RootTypeWithStatus], &[]),
    (13, &[RefusesWebhooks], &[]),
    (14, &[Nullable, ManagedFields], &[]),
    (15, &[ReadsFloatsAsSingle, PerVersionFields, Pruning, SelectorUnderSpec, SetsOfObjects, PublishesBrokenArrays, CrashesOnShortKinds], &[RefusesWebhooks]),
    (16, &[PatchesNeedFractions, ServesV1, ListTypes, ServerSideApply, ReadsManagersOfAnyOperation, ReadsManagersOfAnyType], &[ReadsFloatsAsSingle, SetsOfObjects, ClientNeedsConditions, ItemsNeedArrayType, IgnoresCidrFormat, OldAddressFormats, BranchesShareAFormat]),
    (17, &[MapTypes, ReviewV1, SetsOfObjects, Unicode11], &[ArrayTypeNeedsItems, ChecksInt32WithoutType]),
    (18, &[StrictListTypes], &[ClientNeedsStoredVersions, IgnoresDuplicates, SchemasHoldFloats, ReadsManagersOfAnyType]),
    (19, &[Deprecation, Unicode12], &[CrashesOnShortKinds, PatchesNeedFractions]),
    (20, &[StrictRequiredInDefaults, DropsNulls, DropsRepeatedOwners], &[PublishesBrokenArrays]),
    (21, &[Unicode13], &[ReadsManagersOfAnyOperation]),
    (22, &[NullInEnums], &[ServesV1beta1]),
    (23, &[CelKnown], &[ReadsNestedKeywordsInAnyCase]),
    (24, &[LimitsPatternNesting], &[]),
    (25, &[Cel, CelHashesBytes, CelAnyTypeName, CelOldOverloadOrder, CelLaxEscapes, CelDurationOfInt, CostTakesMessagesForEmpty, LimitsPatternSize], &[ClientValidates]),
    (26, &[], &[CelAnyTypeName, IgnoresDuplicatesInStatus]),
    (27, &[CelMessageExpression], &[CrashesOnZeroFactors]),
    (28, &[StoredExpressions, CelReason, CelMatchesFunction, CelAuthorizer, CelDeepNesting, CostOfPresenceOperand, CostCountsCharacters], &[]),
    (29, &[WaivesCostOfUnchanged, EnumStopsRules, ChecksFieldsOfMiscountedObjects, CelOptionals, CelRechecksOptionals, CelNullOnEitherSide, CelExactLiterals, CelMixedComparisons, CelQuantity, CostPresenceTestIsFree, CostKnowsResultSizes, CostKnowsEnums, Unicode15], &[CelOldOverloadOrder, CelHashesBytes]),
    (30, &[Ratchets, SelectableFieldsKnown, CelOptionalOldSelf, CelSets, CelStringFormat, CelChecksFirstPattern, CostKnowsMacroSizes, CostOfQuantity, AngleNamedGroups], &[]),
    (31, &[SelectableFields, ClosedBranches, ChecksCaBundle, CelNetwork, CelChecksFormatStrings, CelFailsOnComputedFormats, CelOptionalTypeName], &[CostTakesMessagesForEmpty]),
    (32, &[CelNamedFormats, CelSelectors, CelReservedWords, CostOfLibraryEquality], &[CelRechecksOptionals, CelFailsOnComputedFormats]),
    (33, &[CelTwoVariables, CelFirstLast, CelHiddenAccumulator, CostTracksElements], &[CelLaxEscapes]),
    (34, &[CelSemver, CostKnowsIntOrString, LacksLongScriptNames, NameFormatsInDefaults], &[]),
    (35, &[KeepsManySelectableFields, NameFormats, CelListExtensions, ObservedGeneration, UnicodeClassAliases], &[]),
    (36, &[FormatsFollowTypes, BareMetadata, ChecksNumberRanges, MacsWithoutSeparators], &[]),
    (37, &[DeclaresMetadata, CelTypedOptionals, CelTypedSums, CelChecksCounts, CelChargesForAffixes, CelQuotedFields, CelLexicalNames, CostKnowsNameLengths, CostOfMatchesFunction, RoundsToNearIntegers], &[CelDurationOfInt]),
];

pub(super) const OLDEST: u8 = ROWS[0].0;
pub(super) const NEWEST: u8 = ROWS[ROWS.len() - 1].0;
/// From here on no supported client trips over a whole-number bound.
pub(super) const FIRST_WITH_TOLERANT_CLIENTS: u8 = 20;

/// The Kubernetes minor version inside an OpenShift release.
pub(super) fn openshift(major: u32, minor: u32) -> Option<u32> {
    match (major, minor) {
        (3, 9..=11) => Some(minor),
        (4, 1 | 2) => Some(minor + 12),
        (4, 3..=200) => Some(minor + 13),
        _ => None,
    }
}

/// Releases as bits, the oldest lowest. Capabilities far outnumber releases, so the table is held this way round.
pub(super) type ReleaseBits = u64;

/// The releases that have a capability.
#[inline]
pub(super) fn releases_with(capability: Capability) -> ReleaseBits {
    RELEASES_BY_CAPABILITY[capability as usize]
}

/// It has a place for any value of the byte that a capability is.
static RELEASES_BY_CAPABILITY: [ReleaseBits; 256] = {
    let (mut table, mut rows, mut from_here_on) = ([0; 256], ROWS, (1 << ROWS.len()) - 1);
    while let [(_, gains, losses), later @ ..] = rows {
        let (mut gains, mut losses) = (*gains, *losses);
        while let [capability, others @ ..] = gains {
            (table[*capability as usize], gains) = (table[*capability as usize] | from_here_on, others);
        }
        while let [capability, others @ ..] = losses {
            (table[*capability as usize], losses) = (table[*capability as usize] & !from_here_on, others);
        }
        (rows, from_here_on) = (later, from_here_on & (from_here_on - 1));
    }
    table
};
