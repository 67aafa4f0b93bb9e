"""Our own words for what Pydantic's and Django's validators refuse."""

from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator
from pydantic_core import ErrorDetails

from languages.messages import Message, because, because_n

NOT_VALID = because("not_valid", "This value is not valid.")
NOT_TEXT = because("not_text", "Must be text, in quotes.")
NOT_WHOLE = because("not_a_whole_number", "Must be a whole number, such as 4.")
NOT_AN_OBJECT = because("not_an_object", "Must be an object.")
NOT_A_CHOICE = because("not_a_choice", "Must be one of: {choices}.")
NOT_AN_EMAIL = because("not_an_email_address", "Enter a valid email address.")
REQUIRED = because("required", "This field is required.")
GIVEN_TWICE = because("given_twice", "Given twice, with different values.")

BY_DJANGO_CODE = {
    "password_too_common": because("password_too_common", "This password is too common."),
}


def from_django(error: ValidationError) -> list[Message]:
    return [_from_django(each) for each in error.error_list]


def _from_django(error: ValidationError) -> Message:
    said: object = error.message
    if isinstance(said, Message):
        return said
    # Its code is only "invalid".
    if said is EmailValidator.message:
        return NOT_AN_EMAIL
    return BY_DJANGO_CODE.get(error.code or "", NOT_VALID)


def from_pydantic(error: ErrorDetails) -> list[Message]:
    if error["input"] is None:
        return [because("null", "This field may not be null.")]
    if error["type"] == "value_error":
        cause = error["ctx"]["error"]
        ours = [each for each in cause.args if isinstance(each, Message)]
        return ours or [NOT_VALID]
    return [_from_type(error)]


def _from_type(error: ErrorDetails) -> Message:
    context, given = error.get("ctx", {}), type(error["input"]).__name__
    of_items = context.get("field_type") in ("List", "Dictionary", "Tuple", "Set")
    match error["type"]:
        case "missing":
            return REQUIRED
        case "bool_type" | "bool_parsing":
            return because("not_a_boolean", "Must be a valid boolean.")
        case "uuid_type" | "uuid_parsing":
            return because("not_a_uuid", "Must be a valid UUID.")
        case "string_type":
            return NOT_TEXT
        case "int_type" | "int_parsing" | "int_from_float":
            return NOT_WHOLE
        case "list_type":
            return because(
                "not_a_list", 'Expected a list of items but got type "{given}".', given=given
            )
        case "dict_type":
            return because(
                "not_a_dictionary",
                'Expected a dictionary of items but got type "{given}".',
                given=given,
            )
        case "literal_error":
            # Pydantic gives them only as English: 'a', 'b' or 'c'.
            return NOT_A_CHOICE(choices=context["expected"].split("'")[1::2])
        case "string_pattern_mismatch":
            return because(
                "not_the_pattern", "Must match the pattern {pattern}.", pattern=context["pattern"]
            )
        case "greater_than_equal":
            return because(
                "below_minimum",
                "Ensure this value is greater than or equal to {min}.",
                min=context["ge"],
            )
        case "less_than_equal":
            return because(
                "above_maximum",
                "Ensure this value is less than or equal to {max}.",
                max=context["le"],
            )
        case "too_short" if of_items:
            return because_n(
                "too_few_items",
                "Ensure this field has at least {count} element.",
                "Ensure this field has at least {count} elements.",
                count=context["min_length"],
            )
        case "too_long" if of_items:
            return because_n(
                "too_many_items",
                "Ensure this field has no more than {count} element.",
                "Ensure this field has no more than {count} elements.",
                count=context["max_length"],
            )
        case "too_short" | "string_too_short":
            return because_n(
                "text_too_short",
                "Ensure this field has at least {count} character.",
                "Ensure this field has at least {count} characters.",
                count=context["min_length"],
            )
        case "too_long" | "string_too_long":
            return because_n(
                "text_too_long",
                "Ensure this field has no more than {count} character.",
                "Ensure this field has no more than {count} characters.",
                count=context["max_length"],
            )
    return NOT_VALID
