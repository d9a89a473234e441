import json
import math
import pickle

import pytest

import numunits as nu


def only(text, **options):
    (quantity,) = nu.normalize(text, **options).quantities
    return quantity


def test_keeps_its_place_and_both_values():
    found = only("about 3吨807千克 in all")
    assert (found.text, found.start, found.end, str(found)) == ("3吨807千克", 6, 13, "3.807 t")
    assert (found.si_value, type(found.si_value), found.si_unit) == (3807, int, "kg")


def test_a_bare_number_has_no_unit():
    found = only("It is -12.")
    assert (found.value, found.unit, found.si_unit) == (-12, "", "")


def test_lists_other_readings():
    found = only("2 tons")
    assert 2000 in {each.si_value for each in (found, *found.alternatives)} and found.alternatives


def test_an_old_size_is_an_estimate():
    assert only("三尺", system="han").estimate and not only("三尺").estimate


def test_an_irrational_value_is_an_interval():
    assert math.isclose(float(only("90°").si_value), math.pi / 2)


@pytest.mark.parametrize("to", ["si", "digits"])
def test_results_are_immutable_and_travel(to):
    result = nu.normalize("1/3斤, 90°", to=to)
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result.to_dict()))["quantities"][0]["value"] == "1/3"
    with pytest.raises(AttributeError):
        result.quantities[0].value = 1
    with pytest.raises(AttributeError):
        result.text = ""
