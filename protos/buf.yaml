version: v2
lint:
  use: [STANDARD, COMMENT_SERVICE, COMMENT_RPC]
  # Enum values are short because people type them into grpcurl.
  except: [ENUM_VALUE_PREFIX]
