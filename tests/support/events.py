"""Events in the form that each provider documents. Without a key, an event is about a mail that is not ours."""

import json

UNKNOWN_USER = "550 5.1.1 user unknown"
THEIR_ID = "0100017f2c3d4e5f-11112222"


def ses(kind, email, key, words=UNKNOWN_USER):
    bounced = {"bouncedRecipients": [{"emailAddress": email, "action": "failed", "diagnosticCode": f"smtp; {words}"}]}
    complained = {"complainedRecipients": [{"emailAddress": email}], "complaintFeedbackType": "abuse"}
    event = {
        "bounce": {"notificationType": "Bounce", "bounce": {"bounceType": "Permanent", **bounced}},
        "soft": {"notificationType": "Bounce", "bounce": {"bounceType": "Transient", **bounced}},
        "complaint": {"eventType": "Complaint", "complaint": complained},
        "unsubscribe": {"eventType": "Subscription", "subscription": {"newTopicPreferences": {"unsubscribeAll": True}}},
        "delivery": {"notificationType": "Delivery", "delivery": {"recipients": [email], "smtpResponse": "250 ok"}},
    }[kind]
    headers = [{"name": "Subject", "value": "Picks"}, *([{"name": "X-Pickpost-Key", "value": key}] if key else [])]
    event["mail"] = {"messageId": THEIR_ID, "destination": [email], "headers": headers}
    return {"Type": "Notification", "TopicArn": "arn:aws:sns:us-east-1:1:ses", "Message": json.dumps(event)}


def sendgrid(kind, email, key, words=UNKNOWN_USER):
    event = {
        "bounce": {"event": "bounce", "type": "bounce", "status": "5.0.0", "reason": words},
        "soft": {"event": "bounce", "type": "blocked", "status": "4.0.0", "reason": words},
        "complaint": {"event": "spamreport"},
        "unsubscribe": {"event": "group_unsubscribe", "asm_group_id": 10},
        "delivery": {"event": "delivered", "response": "250 OK"},
        "dropped": {"event": "dropped", "reason": "Spam Reporting Address"},
    }[kind]
    ids = {"sg_event_id": "ZGVsaXZlcmVk", "sg_message_id": f"{THEIR_ID}.filter0001.16648.5515E0B88.0"}
    return [{"email": email, "timestamp": 1803891600, **ids, **event, **({"pickpost": key} if key else {})}]


def mailgun(kind, email, key, words=UNKNOWN_USER):
    failed = {"event": "failed", "reason": "bounce", "delivery-status": {"code": 550, "message": words}}
    event = {
        "bounce": {**failed, "severity": "permanent"},
        "soft": {**failed, "severity": "temporary"},
        "complaint": {"event": "complained"},
        "unsubscribe": {"event": "unsubscribed"},
        "delivery": {"event": "delivered"},
    }[kind]
    event |= {"recipient": email, "message": {"headers": {"message-id": f"{THEIR_ID}@shop.example"}}}
    signature = {"timestamp": "1803891600", "token": "a8ce0edb", "signature": "d2271d12"}
    return {"signature": signature, "event-data": event | {"user-variables": {"pickpost": key} if key else {}}}


def postmark(kind, email, key, words=UNKNOWN_USER):
    left = {"Recipient": email, "SuppressSending": True, "SuppressionReason": "ManualSuppression"}
    event = {
        "bounce": {"RecordType": "Bounce", "Type": "HardBounce", "TypeCode": 1, "Email": email, "Details": words},
        "soft": {"RecordType": "Bounce", "Type": "SoftBounce", "TypeCode": 4096, "Email": email, "Details": words},
        "complaint": {"RecordType": "SpamComplaint", "Type": "SpamComplaint", "Email": email},
        "unsubscribe": {"RecordType": "SubscriptionChange", "Origin": "Recipient", **left},
        "delivery": {"RecordType": "Delivery", "Recipient": email},
    }[kind]
    return event | {"MessageID": THEIR_ID, "MessageStream": "broadcast", "Metadata": {"pickpost": key} if key else {}}


def brevo(kind, email, key, words=UNKNOWN_USER):
    names = {"bounce": "hard_bounce", "soft": "soft_bounce", "complaint": "spam", "unsubscribe": "unsubscribed"}
    event = {"event": names.get(kind, "delivered"), "email": email, "reason": words, "ts_epoch": 1803891600000}
    return event | {"message-id": f"<{THEIR_ID}@smtp-relay.mailin.fr>", **({"X-Mailin-custom": key} if key else {})}


PROVIDERS = {each.__name__: each for each in (ses, sendgrid, mailgun, postmark, brevo)}
