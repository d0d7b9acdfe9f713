"""What a proof may use besides its sentences, chosen for the words at hand."""
