"""Rows for the shop's two logs."""

import json
from datetime import datetime, timezone

BEHAVIOR = "content text, ds varchar(8)"
DEBUG_LOG = "request_id text, module text, scene_id text, request_time bigint, exp_id text, items text, uid text"
FOUR_ITEMS = '101:0.9:{"ctr":0.1,"cvr":0.2},102:0.8:{},103:0.7:null,104:0.6'


def event(request, item, name="expose", day="20270301", user=1, **more):
    fields = {"who": {"id": user}, "item_id": item, "event": name, "request_id": request, "exp_id": "A", **more}
    return json.dumps(fields), day


def answer(request_id, listed, hour, module="recommend"):
    """At this hour, UTC, of 28 February 2027."""
    moment = datetime(2027, 2, 28, hour, tzinfo=timezone.utc)
    return request_id, module, "home", int(moment.timestamp()), "P", listed, "1"
