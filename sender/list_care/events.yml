# What each provider's events mean. events.py names an event by up to three of its fields, such as its type and its
# reason, and the first pattern that fits that name decides. In a pattern, * is anything. An event that fits none, such as
# a delivery, a delay or a click, only shows that the webhook works.
#
#   hard            the provider calls the address dead, and is believed unless the server's words say something else
#   soft            the mail has failed for good, and the server's words must say why
#   blocked         the same, and where the words are unclear it is a refusal
#   refusal         the provider itself would not send it, for a reason that is the shop's to mend
#   undelivered     it was never sent or was given up, and nobody is to blame
#   listed CAUSE    it was never sent, as the address is on the provider's own list
#   complaint, unsubscribe, nothing

ses:
  Bounce/Permanent/On*SuppressionList: listed bounce
  Bounce/Permanent/UnsubscribedRecipient: listed unsubscribe
  Bounce/Permanent/EmailValidationSuppressed: undelivered
  Bounce/Permanent/*: hard
  Bounce/*/*Rejected: refusal  # for its content or an attachment
  Bounce/*/without words: nothing  # an out-of-office reply
  Bounce/*: soft
  Complaint/not-spam/*: nothing
  Complaint/auth-failure/*: nothing
  Complaint/*/On*SuppressionList: listed complaint
  Complaint/*: complaint
  Subscription/left/*: unsubscribe
  Reject/*: refusal
  Rendering*Failure/*: refusal

sendgrid:
  bounce/blocked/*: blocked
  bounce/expired/*: soft
  bounce/*: hard
  dropped/*/Bounced Address*: listed bounce
  dropped/*/Invalid: listed bounce
  dropped/*/Spam Reporting Address*: listed complaint
  dropped/*/*Unsubscribe*: listed unsubscribe
  dropped/*: refusal
  spamreport/*: complaint
  unsubscribe/*: unsubscribe
  group_unsubscribe/*: unsubscribe

mailgun:
  failed/permanent/suppress-bounce: listed bounce
  failed/permanent/suppress-complaint: listed complaint
  failed/permanent/suppress-unsubscribe: listed unsubscribe
  failed/permanent/bounce: hard
  failed/permanent/hardfail: hard
  failed/permanent/espblock: blocked
  failed/permanent/blacklisted: blocked
  failed/permanent/*: soft
  rejected/*: refusal
  complained/*: complaint
  unsubscribed/*: unsubscribe

postmark:
  Bounce/HardBounce/*: hard
  Bounce/BadEmailAddress/*: hard
  Bounce/SoftBounce/*: soft
  Bounce/DnsError/*: soft
  Bounce/Undeliverable/*: soft
  Bounce/Blocked/*: blocked
  Bounce/DMARCPolicy/*: refusal
  Bounce/VirusNotification/*: refusal
  Bounce/TemplateRenderingFailed/*: refusal
  Bounce/SMTPApiError/*inactive*: listed bounce
  Bounce/SMTPApiError/*: refusal
  Bounce/ManuallyDeactivated/*: listed unsubscribe
  Bounce/SpamNotification/smtp;*: blocked  # a filter's answer, and no reader's wish
  Bounce/SpamNotification/*: complaint
  Bounce/SpamComplaint/*: complaint
  Bounce/Unsubscribe/*: unsubscribe
  SpamComplaint/*: complaint
  SubscriptionChange/HardBounce/*: nothing  # it has an event of its own, with the server's words
  SubscriptionChange/SpamComplaint/suppressed: complaint
  SubscriptionChange/*/suppressed: unsubscribe

brevo:
  hard_bounce/*: hard
  invalid_email/*: hard
  soft_bounce/*: soft
  blocked/*unsubscribe*: listed unsubscribe
  blocked/*spam*: listed complaint
  blocked/*complain*: listed complaint
  blocked/*sender*: refusal
  blocked/*: listed bounce
  error/*: refusal
  spam/*: complaint
  complaint/*: complaint
  unsubscribe*: unsubscribe
